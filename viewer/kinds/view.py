"""The record that says everything the viewer needs to know about one kind of puzzle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from burrwood.viewer.play.messages import Messages

if TYPE_CHECKING:  # These load numpy, which the terminal does without.
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.scene.presenter import Presenter


class RulesPage(NamedTuple):
    """A page of the help in the window and the terminal. Its texts are translated when they are shown."""

    title: str
    sections: tuple[tuple[str, str], ...]
    """A heading and a paragraph each for the goal, the moves, an example and the common mistake."""

    key_groups: tuple[str, ...]
    """The groups of `keys.GROUPS` to list beside the rules."""


@dataclass(frozen=True, kw_only=True)
class KindView:
    """The functions for one kind of puzzle. Other code calls them, and never asks which kind it has."""

    name: str
    """The name of the `PuzzleKind` that this shows."""

    rules_page: RulesPage
    """How the game is played."""

    messages: Callable[[Any], Messages]
    """Returns, for the puzzle's rules, what puts the engine's data into words and JSON."""

    presenter: Callable[[Any], "Presenter"]
    """Returns, for the puzzle's rules, what turns the engine's states into a 3D scene."""

    controller_class: Callable[[], "type[Controller]"]
    """Imports and returns the class that turns the pointer and the keys into moves."""

    inspect: Callable[..., None] | None = None
    """Applies the options of `burrwood render` that look inside a puzzle. None if it has no inside."""
