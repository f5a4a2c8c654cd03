"""Puzzles: loading, building, solving, designing, exporting, and storing the games played on them.

The names below are the public interface, which docs/python.md describes. Each is imported when it is
first used, so that starting a game does not wait for the designer or the exporter.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from burrwood.models.analysis import Analysis, analyse
    from burrwood.models.building import from_voxels
    from burrwood.models.errors import PuzzleError
    from burrwood.models.exporting import export
    from burrwood.models.generation.api import GeneratedPuzzle, NoPuzzleFound, generate
    from burrwood.models.loader import load
    from burrwood.models.printing.results import ExportResult
    from burrwood.models.puzzle import Puzzle
    from burrwood.models.solving import HintResult, SolveResult, hint, solve

_MODULES = {
    "Analysis": "analysis",
    "ExportResult": "printing.results",
    "GeneratedPuzzle": "generation.api",
    "HintResult": "solving",
    "NoPuzzleFound": "generation.api",
    "Puzzle": "puzzle",
    "PuzzleError": "errors",
    "SolveResult": "solving",
    "analyse": "analysis",
    "export": "exporting",
    "from_voxels": "building",
    "generate": "generation.api",
    "hint": "solving",
    "load": "loader",
    "solve": "solving",
}

__all__ = [
    "Analysis",
    "ExportResult",
    "GeneratedPuzzle",
    "HintResult",
    "NoPuzzleFound",
    "Puzzle",
    "PuzzleError",
    "SolveResult",
    "analyse",
    "export",
    "from_voxels",
    "generate",
    "hint",
    "load",
    "solve",
]

if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
