"""The table of winnable peg positions that ships with the game. Run this module to rebuild it."""

from functools import cache
from pathlib import Path

from burrwood.engine.pegs.table import Table

PATH = Path(__file__).parent / "puzzles" / "winnable.xz"


@cache
def load_table() -> Table:
    return Table.decode(PATH.read_bytes())


def main() -> None:
    table = Table.build()
    size = PATH.write_bytes(table.encode())
    print(f"{PATH}: {len(table):,} positions in {size:,} bytes")


if __name__ == "__main__":
    main()
