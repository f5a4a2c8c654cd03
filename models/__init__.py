"""What puzzles are made of and stored as: puzzle files, the catalogue, saves and geometry."""

from burrwood.models.loader import load
from burrwood.models.puzzle_file import Puzzle, PuzzleError

__all__ = ["Puzzle", "PuzzleError", "load"]
