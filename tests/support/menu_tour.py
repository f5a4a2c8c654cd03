"""Sends the monkey to every row of every menu, in each mode that a screen can be in.

Random events alone seldom reach a rare row in a rare mode. So each row is pressed on purpose, in a fresh
game, and the random events follow from there.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.play.menus import MenuDialog
from burrwood.viewer.screens.app import App
from burrwood.viewer.screens.play import PlayScreen
from support import looking
from support.monkey import Monkey
from support.puzzles import write_puzzle

_MENUS = ("menu", "view panel")
_EVENTS_AFTER_A_ROW = 4
_FILES = {
    "fixed.toml": {"axes": ["+x", "+y"], "layers": [["12"]]},
    "free.toml": {"rules": "free", "layers": [["123"]]},
    "pegs.toml": {"board": ["oo.oo"]},
    "winnable.toml": {"board": ["oo.o"]},
}


class Mode(NamedTuple):
    """A puzzle, the keys or the moves (after "=") that lead into the mode, and how to tell that they did."""

    puzzle: str
    steps: str
    is_reached: Callable[[App], object]


def _shows(text):
    return lambda app: text in looking.words(app)


def _is_assembling(app):
    return app.screen.context.game.rules.assembling


def _is_won(app):
    return app.screen.context.game.won


MODES = {
    "lesson": Mode("peg-after-24", "", lambda app: app.screen.tutorial.active),
    "building": Mode("pack-sugar-lump", "=1:z-=0,0,0 2", _shows("Spin")),
    "pegs, jump pending": Mode("winnable.toml", "tab enter tab enter", _shows("Confirm jump")),
    "pegs, bookmarked": Mode(
        "winnable.toml", "=a1-c1 ctrl+b u", lambda app: app.screen.context.game.bookmark
    ),
    "pegs, lost": Mode("pegs.toml", "=a1-c1 =d1-b1 m", _shows("No jump is left")),
    "pegs, won": Mode("winnable.toml", "=a1-c1 =d1-b1", _is_won),
    "pegs, empty hole": Mode("winnable.toml", "b", _shows("hole that starts empty")),
    "pegs, set up": Mode("winnable.toml", "=a1-c1 e", _shows("put pegs in")),
    "pegs, goal": Mode("winnable.toml", "g", _shows("last peg must end")),
    "pegs, own goal": Mode("winnable.toml", "g enter j", lambda app: app.screen.context.game.rules.finish),
    "pegs, show me": Mode("winnable.toml", "shift+h space", _shows("Take over")),
    "fixed axes": Mode("fixed.toml", "2 + + u", lambda app: app.screen.context.game.can_redo),
    "fixed axes, assembly": Mode("fixed.toml", "b 1", _is_assembling),
    "fixed axes, won": Mode("fixed.toml", "=2++ =1++", _is_won),
    "fixed axes, one piece": Mode("fixed.toml", "1 o", _shows("in your hand")),
    "fixed axes, show me": Mode("fixed.toml", "shift+h space", _shows("Take over")),
    "free moves, group": Mode("free.toml", "=1:y+ 2 enter 3", _shows("add them to the group")),
    "free moves, assembly": Mode("free.toml", "b 1", _is_assembling),
    "problem": Mode("knot.xmpuzzle", "", lambda app: "solutions" in app.commands()),
    "studio": Mode("fixed.toml", "y", lambda app: "tool add" in app.commands()),
    "studio, trying": Mode("fixed.toml", "y y", _shows("Studio")),
}


class MenuTour(Monkey):
    """Use it inside `confined`. It finds the rows on the screen, and puts those it pressed in `chosen`.

    `listed` has the rows that the game says it offers, to compare those with.
    """

    def __init__(self, seed):
        super().__init__(seed)
        self.listed = set()
        self.chosen = set()
        for name, keys in _FILES.items():
            write_puzzle(Path(name), **keys)

    def tour(self, mode):
        """Press every row in `mode`, and every row that one of those unfolds."""
        paths = [(menu,) for menu in _MENUS]
        for path in paths:
            profile = Profile(DataDir(Path(tempfile.mkdtemp(dir=".")).absolute()))
            profile.progress.lessons |= {"chains", "assembly", "groups", "free assembly"}
            self.app = App(profile)
            try:
                self._enter(mode)
                paths += [(*path, row) for row in self._follow(path)]
                end = self.events + _EVENTS_AFTER_A_ROW
                while self.events < end:
                    self.act_at_random()
            finally:
                self.app.close()

    def _enter(self, mode):
        self.app.open(mode.puzzle)
        for step in mode.steps.split():
            self._catch_up(waits_for_all=True)
            if step.startswith("="):
                assert self.app.screen.context.act(step[1:])
            else:
                self.app.key(step)
        self._catch_up(waits_for_all=True)
        assert mode.is_reached(self.app), looking.words(self.app)
        if isinstance(self.app.screen, PlayScreen):
            menus, commands = self.app.screen.hud.menus, self.app.commands()
            groups = [*menus.menu_rows(commands), *menus.view_rows(commands)]
            self.listed |= {row.name for group in groups for row in group if row.action}

    def _follow(self, path):
        """Press the controls in turn, and return the rows that the last one has unfolded."""
        for name in path:
            in_sight = self._enabled()
            place = looking.control_place(self.app, name)
            assert self.app.canvas.control_at(*place).name == name
            self.recent.append(f"# {name}")
            self.app.press(*place)
            self.app.release(*place)
            self._catch_up()
        self.chosen.add(path[-1])
        if len(path) == 1 and self.app.dialog:
            return (
                self._enabled()
            )  # A menu puts all else out of reach, though its rows may share their names.
        is_fold = len(path) == 1 or isinstance(self.app.dialog, MenuDialog)
        return [name for name in self._enabled() if name not in in_sight] if is_fold else []

    def _enabled(self):
        return [control.name for control in self.app.canvas.controls if control.name and control.action]

    def _catch_up(self, waits_for_all=False):
        self.frame(0.5)
        while waits_for_all and self.app.jobs.is_busy:
            time.sleep(0.001)
            self.frame(0)
        self.frame(0.5)
