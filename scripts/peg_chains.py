"""Prove the fewest chains of the peg games that ship, and write them to models/kinds/pegs/known_chains.toml.

This takes about a minute. A game whose count the search cannot prove is left out.
"""

from burrwood.engine.pegs.chain_solver import FewestChainsSolver
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.kinds.pegs import known_chains
from burrwood.models.kinds.pegs.table_file import load_table

MOST_JUMPS = 31  # The boards that are larger than the cross are out of the search's reach.
TIPS = ((4, 1), (1, 4), (7, 4), (4, 7))


def games():
    """Yield the games to prove, in groups that are turns of each other, as dictionaries by name."""
    for puzzle_id in catalogue.IDS:
        rules = catalogue.load(puzzle_id).rules
        if isinstance(rules, PegSolitaire) and len(rules.start) - rules.pegs_to_leave <= MOST_JUMPS:
            yield {puzzle_id: rules}
    standard = catalogue.load("peg-full").rules
    yield {f"peg-full --finish {x},{y}": standard.with_finish([(x, y)]) for x, y in TIPS}


def main():
    lines = []
    for group in games():
        name, rules = next(iter(group.items()))
        solution = FewestChainsSolver(rules, load_table).solve(rules.start, Budget(600))
        print(name, len(solution.moves) if solution.optimal else "not proved", flush=True)
        if solution.optimal:
            lines += [
                f"{known_chains.game_key(group[name])} = {len(solution.moves)}  # {name}" for name in group
            ]
    header = ["# Written by scripts/peg_chains.py.", "format = 1", "", "[fewest]"]
    known_chains.PATH.write_text("\n".join([*header, *lines]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
