"""Events of the interface. They go out on the session's emitter, beside the events of the game."""

from dataclasses import dataclass

from burrwood.models.events import Event
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.sound.sounds import Sound


@dataclass(frozen=True)
class PositionShown(Event):
    """The window has caught up with one or more actions, and their animation is queued."""


@dataclass(frozen=True)
class ViewTurned(Event):
    """The player turned the camera."""


@dataclass(frozen=True)
class Selected(Event):
    """The player selected a piece or a peg."""


@dataclass(frozen=True)
class MovePreviewed(Event):
    """A move is on show and awaits the player's confirmation."""


@dataclass(frozen=True, eq=False)
class FrameAdvanced(Event):
    """The picture has gone on by one frame of this many seconds, from one pose to another or the same."""

    before: Array
    after: Array
    seconds: float


@dataclass(frozen=True)
class SolutionNoted(Event):
    """The solver has said whether and how the puzzle can be won from its start."""


@dataclass(frozen=True)
class SoundMade(Event):
    """Something that makes a sound has just happened in the picture."""

    sound: Sound
