"""What a maker's limits gain and cost, as the designer's first edition against its latest.

    PYTHONPATH=tests .venv/bin/python tests/benchmarks/maker_limits.py [figures|levels]

`figures` designs each sample model in four pieces, and counts the parts of its kit. `levels` seeks the
highest level for a fixed processor time.
"""

import sys
import time
from statistics import mean

from burrwood.engine.interlock.necks import weakest_neck
from burrwood.engine.search import Budget
from burrwood.models.generation.make import make
from burrwood.models.generation.orders import EDITION, FIXED, FREE, Order
from burrwood.models.printing.cutting.plan import cut_piece
from support import outside_data
from support.benchmark import sized

EDITIONS = (1, EDITION)
SEEDS = sized((1, 2, 3), (1,))
MODELS = sized(("chr_knight.vox", "cow.obj", "teapot.obj", "beetle.obj"), ())
SHAPES = sized(
    [("cube5", 4, FREE), ("cube6", 3, FREE), ("ball", 4, FREE), ("cube6", 4, FIXED)], [("cube4", 3, FIXED)]
)
PROCESSOR_SECONDS = sized(3, 0.3)


def report(title, order_of, seconds):
    """Print the means over the seeds, for each edition."""
    for edition in EDITIONS:
        rows = []
        for seed in SEEDS:
            start = time.process_time()

            def stop_in_time(budget, start=start):
                if time.process_time() - start > seconds:
                    budget.cancel()

            if made := make(order_of(seed, edition), Budget(600, stop_in_time)):
                spent = time.process_time() - start
                shapes = made.puzzle.rules.shapes
                parts = sum(len(cut_piece(frozenset(shape)).parts) for shape in shapes)
                rows.append((made.level, parts, spent, max(weakest_neck(shape).load for shape in shapes)))
        levels, parts, spent, loads = zip(*rows or [(0, 0, 0, 0)], strict=True)
        print(
            f"{title:20} edition {edition}: levels {levels}, parts {parts}, heaviest neck {max(loads)}, "
            f"{mean(spent):.1f} s of processor time",
            flush=True,
        )


def main():
    wanted = sys.argv[1:] or ["figures", "levels"]
    for rules in {rules for _shape, _pieces, rules in SHAPES}:
        make(Order("cube4", 3, 1, level=2, rules=rules), Budget(600))  # This loads the compiled code.
    for name in MODELS if "figures" in wanted else ():
        path = str(outside_data(f"meshes/{name}"))
        report(
            name, lambda seed, edition, path=path: Order(path, 4, seed, 4, rules=FREE, edition=edition), 30
        )
    for shape, pieces, rules in SHAPES if "levels" in wanted else ():

        def order_of(seed, edition, shape=shape, pieces=pieces, rules=rules):
            return Order(shape, pieces, seed, rules=rules, edition=edition)

        report(f"{shape}, {pieces}, {rules}", order_of, PROCESSOR_SECONDS)


if __name__ == "__main__":
    main()
