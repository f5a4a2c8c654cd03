"""Puzzles: loading, building, solving, designing, exporting, and storing the games played on them.

The names below are the public interface, which docs/python.md describes. Each is imported when it is
first used, so that starting a game does not wait for the designer or the exporter.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from burrwood.models.api.analysing import Analysis, analyse
    from burrwood.models.api.exporting import export
    from burrwood.models.api.from_voxels import from_voxels
    from burrwood.models.api.generating import GeneratedPuzzle, NoPuzzleFound, generate
    from burrwood.models.api.loading import load
    from burrwood.models.api.solving import HintResult, SolveResult, hint, solve
    from burrwood.models.errors import PuzzleError
    from burrwood.models.printing.results import ExportResult
    from burrwood.models.puzzle import Puzzle

_MODULES = {
    "Analysis": "api.analysing",
    "ExportResult": "printing.results",
    "GeneratedPuzzle": "api.generating",
    "HintResult": "api.solving",
    "NoPuzzleFound": "api.generating",
    "Puzzle": "puzzle",
    "PuzzleError": "errors",
    "SolveResult": "api.solving",
    "analyse": "api.analysing",
    "export": "api.exporting",
    "from_voxels": "api.from_voxels",
    "generate": "api.generating",
    "hint": "api.solving",
    "load": "api.loading",
    "solve": "api.solving",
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
