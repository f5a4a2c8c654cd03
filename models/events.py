"""What can happen in a game, as typed events, and the emitter that announces them.

The session announces these. The tutorial, the interface and the sound listen.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from burrwood.engine.interlock.free.turns import TurnBlocked
from burrwood.engine.interlock.sweep import Blocked


@dataclass(frozen=True)
class Event:
    """The base of all events. A listener to this class hears every one."""


@dataclass(frozen=True)
class StateChanged(Event):
    """The base of the events after which the game is in another state."""


@dataclass(frozen=True)
class Moved(StateChanged):
    """The engine accepted a new move."""

    move: Any


@dataclass(frozen=True)
class Undone(StateChanged):
    """The last move was taken back."""


@dataclass(frozen=True)
class Redone(StateChanged):
    """A move that had been taken back was played again."""


@dataclass(frozen=True)
class Restarted(StateChanged):
    """The game went back to its start."""


@dataclass(frozen=True)
class Returned(StateChanged):
    """The game went to its bookmark."""


@dataclass(frozen=True)
class Bookmarked(Event):
    """The bookmark was put on the present position."""


@dataclass(frozen=True)
class Refused(Event):
    """The engine refused an action, and nothing changed."""

    obstacle: object


@dataclass(frozen=True)
class PiecesBlocked(Event):
    """Pieces met wood. This follows `Refused`, or `Moved` if they slid some way first."""

    block: Blocked | TurnBlocked


@dataclass(frozen=True)
class PiecesFreed(Event):
    """These pieces, numbered from 1, have just left the puzzle."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class PiecesSeated(Event):
    """These pieces, numbered from 1, have just reached their places in the assembled puzzle."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class PegJumped(Event):
    """A peg jumped, and this many pegs are left."""

    pegs_left: int


@dataclass(frozen=True)
class Won(Event):
    """A new move won the game."""


_Heard = TypeVar("_Heard", bound=Event)


class EventEmitter:
    """Calls listeners, in the order in which they were added, on the thread that emits the event."""

    def __init__(self) -> None:
        self._listeners: list[tuple[type[Event], Callable[[Any], object]]] = []

    def listen(self, event_type: type[_Heard], listener: Callable[[_Heard], object]) -> None:
        """Call `listener` with each later event of `event_type`, or of a subclass of it."""
        self._listeners.append((event_type, listener))

    def emit(self, event: Event) -> None:
        """Announce `event` to its listeners."""
        for event_type, listener in self._listeners:
            if isinstance(event, event_type):
                listener(event)

    def clear(self) -> None:
        """Remove every listener."""
        self._listeners.clear()
