"""The rules of the puzzles and the searches that solve them.

Nothing in this package opens a window or a file, or produces text for the player.
"""

from burrwood.engine.game import Game
from burrwood.engine.rules import BadMove, Outcome

__all__ = ["BadMove", "Game", "Outcome"]
