"""What puzzles are made of and stored as: puzzle files, the catalogue, saves and geometry."""

from burrwood.models.analysis import Analysis, analyse
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.api import GeneratedPuzzle, NoPuzzleFound, generate
from burrwood.models.loader import load
from burrwood.models.puzzle import Puzzle

__all__ = [
    "Analysis",
    "GeneratedPuzzle",
    "NoPuzzleFound",
    "Puzzle",
    "PuzzleError",
    "analyse",
    "generate",
    "load",
]
