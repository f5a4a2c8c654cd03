"""The lines that begin a save. They say what game it is, and which assembly if the puzzle is of a problem.

Format 2 adds the assembly. A save that has none is written in format 1, which every release can read.
"""

import hashlib
import re
from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.models.puzzle import Origin

if TYPE_CHECKING:  # It is slow to load, and only the puzzles that have loaded it need it.
    from burrwood.engine.interlock.assemblies.problem import Assembly, Problem

MOST_BYTES = 20_000

_PIECE = r" ([0-9]{1,4}):([0-9]{1,2}):(-?[0-9]{1,9}),(-?[0-9]{1,9}),(-?[0-9]{1,9})"
_HEADER = re.compile(
    r"burrwood-save [12]\npuzzle (?P<key>\S+)\nfingerprint (?P<fingerprint>[0-9a-f]{16})\n"
    r"mode (?P<mode>\S+)\n"
    r"(?:problem (?P<problem>[0-9a-f]{16})\nsolution (?P<solution>[1-9][0-9]{0,5}|stored|found)\n"
    rf"assembly(?P<pieces>(?:{_PIECE})+)\n)?\n"
)


class SavedAssembly(NamedTuple):
    """One assembly of a problem, in a form that depends on no search."""

    problem: str
    """The `problem_hash` of the problem that it builds."""

    solution: str
    """Its number in the list of solutions, or "stored" if the file has it, or "found" if by chance."""

    pieces: tuple[tuple[int, Placement], ...]
    """Each piece's entry, counted from 1, and where the entry's shape is put."""

    @staticmethod
    def of(origin: Origin) -> "SavedAssembly":
        """Return the assembly of a puzzle."""
        from burrwood.engine.interlock.assemblies.problem import place_of

        problem = origin.source.problem
        pieces = [
            (entry + 1, place_of(problem.entries[entry].cells, cells)) for entry, cells in origin.assembly
        ]
        solution = str(origin.solution or ("found" if origin.by_chance else "stored"))
        return SavedAssembly(problem_hash(problem), solution, tuple(pieces))

    def in_problem(self, problem: "Problem") -> "Assembly | None":
        """Return the pieces in their places, or None if the save is damaged and they do not build it."""
        from burrwood.engine.interlock.assemblies.problem import PlacedPiece, cells_at

        assembly = []
        for entry, place in self.pieces:
            if not 1 <= entry <= len(problem.entries) or place.orientation >= ROTATIONS:
                return None
            assembly.append(PlacedPiece(entry - 1, cells_at(problem.entries[entry - 1].cells, place)))
        return assembly if problem.is_built_by(assembly) else None


class Header(NamedTuple):
    """What a save is a game of. `str` gives its lines, with the empty one that ends them."""

    key: str
    fingerprint: str
    mode: str
    assembly: SavedAssembly | None = None

    @property
    def format(self) -> int:
        """The lowest version of the format that can hold it."""
        return 2 if self.assembly else 1

    def __str__(self) -> str:
        lines = [
            f"burrwood-save {self.format}",
            f"puzzle {self.key}",
            f"fingerprint {self.fingerprint}",
            f"mode {self.mode}",
        ]
        if assembly := self.assembly:
            pieces = [f"{entry}:{turn}:{x},{y},{z}" for entry, ((x, y, z), turn) in assembly.pieces]
            lines += [
                f"problem {assembly.problem}",
                f"solution {assembly.solution}",
                f"assembly {' '.join(pieces)}",
            ]
        return "\n".join(lines) + "\n\n"


def split_header(text: str) -> tuple[Header | None, str]:
    """Return the header of a save's text, or None if it is damaged, and the text that follows."""
    match = _HEADER.match(text)
    if not match:
        return None, text
    assembly = None
    if match["problem"]:
        numbers = (map(int, piece) for piece in re.findall(_PIECE, match["pieces"]))
        pieces = tuple((entry, Placement((x, y, z), turn)) for entry, turn, x, y, z in numbers)
        assembly = SavedAssembly(match["problem"], match["solution"], pieces)
    return Header(match["key"], match["fingerprint"], match["mode"], assembly), text[match.end() :]


def problem_hash(problem: "Problem") -> str:
    """Return a hash that changes with whatever bears on a problem's solutions, and with nothing else."""
    return hashlib.sha256(repr(problem.essence()).encode()).hexdigest()[:16]
