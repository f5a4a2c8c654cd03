"""Tells the player when a BurrTools file has a harder solution than the assembly on the table."""

from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.screens.gallery.work_ahead import AheadTask
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.widgets import Button, Message

_QUIET_SECONDS = 0.5  # before the count starts, so that it does not slow the first frames


class HarderSolution:
    """Counts the problem in another process, if it `is_enabled`, once for each puzzle in a run."""

    def __init__(self, host: Host, is_enabled: bool) -> None:
        self._host = host
        self._is_enabled = is_enabled
        self._checked: set[str] = set()
        self._watched: tuple[PlayContext, AheadTask] | None = None

    def watch(self, context: PlayContext) -> None:
        """Begin the count for a game, unless its assembly was chosen from the list of solutions."""
        puzzle = context.session.puzzle
        if (
            self._is_enabled
            and puzzle.origin
            and not puzzle.origin.solution
            and puzzle.id not in self._checked
        ):
            data_dir = self._host.profile.data_dir
            task = AheadTask(
                data_dir, "harder solution", puzzle.id, _QUIET_SECONDS, on_end=lambda: self._host.jobs.wake(0)
            )
            self._watched = context, task

    def stop(self) -> None:
        """Give up the count, because the game has been left."""
        if self._watched:
            self._watched[1].stop()
            self._watched = None

    def advance(self) -> None:
        """Show the result of a finished count, as soon as the game has nothing else to remark on."""
        if not self._watched:
            return
        context, task = self._watched
        if not task.ended.is_set() or context.remark or context.game.won:
            return
        self._watched = None
        self._checked.add(task.argument)
        if task.report:
            text = _(
                "This assembly is level {level}, and the same pieces have one of level {harder}.",
                **task.report,
            )
            label = keys.with_key(_("Solutions"), "solutions")
            button = Button("harder solution", label, self._host.commands()["solutions"], primary=True)
            context.remark = Message(text, theme.ADVICE, "info", [button])
