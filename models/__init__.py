"""Puzzles: loading, building, solving, designing, exporting, and storing the games played on them.

The names below are the public interface, which docs/python.md describes. Each is imported when it is
first used, so that starting a game does not wait for the designer or the exporter.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from burrwood.models.api.analysing import Analysis, analyse
    from burrwood.models.api.exporting import export
    from burrwood.models.api.from_voxels import from_voxels
    from burrwood.models.api.generating import GeneratedPuzzle, NoPuzzleFound, generate
    from burrwood.models.api.loading import load
    from burrwood.models.api.loose_pieces import problem_from_voxels
    from burrwood.models.api.solving import HintResult, SolveResult, building, hint, solve
    from burrwood.models.errors import PuzzleError
    from burrwood.models.printing.results import ExportResult
    from burrwood.models.puzzle import Puzzle
    from burrwood.models.studio.scripting import make_harder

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
    "building",
    "export",
    "from_voxels",
    "generate",
    "hint",
    "load",
    "make_harder",
    "problem_from_voxels",
    "solve",
]

if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        # Each import is written out, so that a tool which freezes the program can find it.
        match name:
            case "Analysis" | "analyse":
                import burrwood.models.api.analysing as module
            case "export":
                import burrwood.models.api.exporting as module
            case "from_voxels":
                import burrwood.models.api.from_voxels as module
            case "GeneratedPuzzle" | "NoPuzzleFound" | "generate":
                import burrwood.models.api.generating as module
            case "load":
                import burrwood.models.api.loading as module
            case "make_harder":
                import burrwood.models.studio.scripting as module
            case "problem_from_voxels":
                import burrwood.models.api.loose_pieces as module
            case "HintResult" | "SolveResult" | "building" | "hint" | "solve":
                import burrwood.models.api.solving as module
            case "PuzzleError":
                import burrwood.models.errors as module
            case "ExportResult":
                import burrwood.models.printing.results as module
            case "Puzzle":
                import burrwood.models.puzzle as module
            case _:
                raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(module, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
