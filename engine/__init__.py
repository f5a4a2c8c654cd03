"""The rules and the searches. Nothing here opens a window or a file, or speaks to the player."""

from burrwood.engine.game import Game
from burrwood.engine.rules import BadMove, Outcome

__all__ = ["BadMove", "Game", "Outcome"]
