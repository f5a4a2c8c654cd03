"""Prove the fewest chains of the peg games that ship, and write them to models/kinds/pegs/chains.toml.

This takes a few minutes. A game whose count the search cannot prove is left out.
"""

from burrwood.engine.pegs.chain_solver import FewestChainsSolver
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.kinds.pegs import chains
from burrwood.models.kinds.pegs.table import load_table

MOST_JUMPS = 31  # The boards that are larger than the cross are out of the search's reach.
STANDARD_FINISHES = ((4, 4), (4, 1), (1, 4), (7, 4), (4, 7))


def games():
    """Yield a name and the rules of each game to prove."""
    for puzzle_id in catalogue.IDS:
        rules = catalogue.load(puzzle_id).rules
        if isinstance(rules, PegSolitaire) and len(rules.start) - rules.pegs_to_leave <= MOST_JUMPS:
            yield puzzle_id, rules
    standard = catalogue.load("peg-full").rules
    for column, row in STANDARD_FINISHES:
        yield f"peg-full --finish {column},{row}", standard.with_finish([(column, row)])


def main():
    lines = {}
    for name, rules in games():
        key = chains.game_key(rules)
        if key not in lines:
            solution = FewestChainsSolver(rules, load_table).solve(rules.start, Budget(600))
            print(name, len(solution.moves) if solution.optimal else "not proved", flush=True)
            if solution.optimal:
                lines[key] = f"{key} = {len(solution.moves)}  # {name}"
    header = ["# Written by scripts/peg_chains.py.", "format = 1", "", "[fewest]"]
    chains.PATH.write_text("\n".join([*header, *lines.values()]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
