"""What a maker's limits gain and cost.

    PYTHONPATH=tests .venv/bin/python tests/benchmarks/maker_limits.py [figures|levels]

`figures` designs each sample model in four pieces at level 4, by the designer's first edition and by its
latest. `levels` seeks the highest level for a fixed processor time, without the limits and with them.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from burrwood.engine.interlock.generator.designer import Designer
from burrwood.engine.interlock.generator.maker_limits import MakerLimits
from burrwood.engine.interlock.necks import MOST_LOAD, weakest_neck
from burrwood.engine.search import Budget
from burrwood.models.generation.built_in_shapes import target_shape_of
from burrwood.models.generation.make import design_space, make
from burrwood.models.generation.orders import EDITION, FIXED, FREE, Order
from burrwood.models.printing.cutting.plan import cut_piece
from support import outside_data
from support.benchmark import sized

SEEDS = sized((1, 2, 3), (1,))
MODELS = sized(("cow.obj", "teapot.obj", "beetle.obj", "chr_knight.vox"), ())
SHAPES = sized([("cube5", 4, FREE), ("cube6", 4, FREE), ("cube6", 4, FIXED)], [("cube4", 3, FIXED)])
LEVEL_SECONDS = sized(3, 0.3)
FIGURE_SECONDS = 20


def processor_budget(seconds):
    end = time.process_time() + seconds
    return Budget(600, lambda budget: time.process_time() > end and budget.cancel())


def figure(name, edition, seed):
    order = Order(str(outside_data(f"meshes/{name}")), 4, seed, 4, rules=FREE, edition=edition)
    made = make(order, processor_budget(FIGURE_SECONDS))
    return made and (made.level, made.puzzle.rules.shapes)


def highest(shape, pieces, rules, limits, seed):
    space = design_space(rules, target_shape_of(shape, pieces), pieces, None, edition=1)
    space.keep_to(limits)
    with ThreadPoolExecutor(2) as threads:
        designer = Designer(space, seed, threads, processor_budget(LEVEL_SECONDS), lambda _level: None)
        proved = designer.of_level(None)
    return proved and (proved.level, proved.rules.shapes)


def report(title, design):
    """Print the level, the parts, the heaviest neck and the processor seconds for each seed."""
    rows = []
    for seed in SEEDS:
        start = time.process_time()
        level, shapes = design(seed) or (0, [])
        seconds = round(time.process_time() - start, 1)
        parts = sum(len(cut_piece(frozenset(shape)).parts) for shape in shapes)
        rows.append((level, parts, max((weakest_neck(shape).load for shape in shapes), default=0), seconds))
    levels, parts, loads, seconds = zip(*rows, strict=True)
    print(f"{title:32} levels {levels}, parts {parts}, necks {loads}, seconds {seconds}", flush=True)


def main():
    wanted = sys.argv[1:] or ["figures", "levels"]
    if "figures" in wanted and MODELS:
        make(Order("cube4", 3, 1, level=2, rules=FREE), Budget(600))  # This loads the compiled code.
        for name in MODELS:
            for edition in (1, EDITION):
                report(f"{name}, edition {edition}", partial(figure, name, edition))
    for shape, pieces, rules in SHAPES if "levels" in wanted else ():
        make(Order("cube4", 3, 1, level=2, rules=rules), Budget(600))
        for name, limits in (
            ("no limits", MakerLimits()),
            ("limits", MakerLimits(MOST_LOAD, is_blocky=True)),
        ):
            report(f"{shape}, {pieces}, {rules}, {name}", partial(highest, shape, pieces, rules, limits))


if __name__ == "__main__":
    main()
