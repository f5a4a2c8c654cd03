"""“Make it harder”, behind a dialog that shows how far it has got."""

import random
from collections.abc import Callable
from functools import partial

from burrwood.engine.search import Budget, Compiling
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import LevelReached
from burrwood.models.i18n import _
from burrwood.models.studio.design import Design
from burrwood.models.studio.harder import made_harder
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.studio.editor import Editor
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Button, Message

SECONDS = 10.0


def make_harder(
    host: Host,
    editor: Editor,
    design: Design,
    hidden_only: bool,
    level: int,
    failed: Callable[[PuzzleError], object],
) -> None:
    """Search for a harder version of a solid `design`, and make it the editor's next step.

    `level` is the present level, or 0 if there is none. `failed` is called if the designer cannot take the
    design.
    """
    seed = random.getrandbits(32)  # Asking again must try something new.
    work = partial(made_harder, design, hidden_only, seed=seed)
    waiting = Waiting(host, _("Make it harder"), partial(_status, level))
    waiting.begin(work, partial(_take, editor), failed, SECONDS)


def _status(present_level: int, budget: Budget) -> Status:
    if budget.progress(Compiling):
        return Status(_("Compiling the search, which is needed only once…"))
    done = min(1, 1 - budget.seconds_left / budget.seconds)
    best = budget.progress(LevelReached)
    if not best or best.level <= present_level:
        return Status(_("Looking for a higher level…"), done)
    stop = Button("default", _("Keep this one"), budget.cancel, primary=True, tip="Enter")
    return Status(_("Level {level} so far. Looking for a higher one…", level=best.level), done, (stop,))


def _take(editor: Editor, found: tuple[Design, int] | None) -> None:
    if found is None:
        advice = _("Try again, or let it change more voxels.")
        editor.remark = Message(_("No higher level was found.") + " " + advice, icon="info")
    elif editor.edit(found[0]):
        text = _("It is level {level} now. Undo brings your design back.", level=found[1])
        editor.remark = Message(text, theme.BRASS, "star")
