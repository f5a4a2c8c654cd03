"""The shipped table of the standard peg game. Run this module to rebuild the file."""

from functools import cache
from pathlib import Path

from burrwood.engine.pegs.table import Table
from burrwood.models.files import write_whole

PATH = Path(__file__).parents[2] / "catalogue" / "puzzles" / "winnable.xz"


@cache
def load_table() -> Table:
    """Return the table, which is read from its file on the first call."""
    return Table.decode(PATH.read_bytes())


def main() -> None:
    """Compute the table and write it to `PATH`."""
    table = Table.build()
    data = table.encode()
    write_whole(PATH, data)
    print(f"{PATH}: {len(table):,} positions in {len(data):,} bytes")


if __name__ == "__main__":
    main()
