"""The layout of the playing screen: a bar at the top, a dock at the bottom, and panels at the sides."""

from collections.abc import Callable

from burrwood.models import catalogue
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.play.messages import lost_from_start
from burrwood.viewer.play.move_list import MoveList
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tutorial
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import GAP, HEIGHT, PADDING, Button, Message, Tag, row, row_width

_MARGIN = 10
_BAR = 56
_GROUP_GAP = 22
_LESSON_ROOM = 66
_MESSAGE_ROOM = 52  # always kept free, so that the puzzle holds still as messages come and go


class Hud:
    def __init__(
        self,
        copy: Callable[[str], None],
        context: PlayContext,
        controller: Controller,
        hints: HintController,
        playback: Playback,
        tutorial: Tutorial,
    ):
        self._context, self._controller, self._hints = context, controller, hints
        self._playback, self._tutorial = playback, tutorial
        self.move_list = MoveList(context, copy)
        self.placed_tags: list[tuple[Rect, Tag]] = []
        self._run: dict[str, Action] = {}

    def build(self, ui: Canvas, commands: dict[str, Action]) -> Rect:
        """Returns the frame that is left for the puzzle."""
        self._run = commands
        self._top_bar(ui)
        top = _BAR + _MARGIN
        area = Rect(_MARGIN, top, ui.width - 2 * _MARGIN, self._dock(ui) - _MARGIN - top)
        left = self._controller.side_panel(ui, area)
        right = self.move_list.build(ui, area) if self.move_list.is_open else self._tools(ui, area)
        # Equal sides keep the puzzle over the middle of the dock, where there is room for that.
        if area.width - 2 * max(left, right) > 660:
            left = right = max(left, right)
        middle = Rect(area.x + left + _MARGIN, area.y, area.width - left - right - 2 * _MARGIN, area.height)
        # Its room stays after the lesson ends, or the puzzle would shift under the pointer.
        used: float = _LESSON_ROOM * self._tutorial.is_offered
        if tutorial := self._tutorial.message():
            tutorial = tutorial._replace(buttons=[Button("skip", _("Skip lesson"), self._tutorial.finish)])
            used = max(used, widgets.card(ui, tutorial, middle, at_top=True).height + GAP)
        used += self._controller.top_panel(ui, middle._replace(y=middle.y + used))
        below: float = _MESSAGE_ROOM
        if message := self.message():
            height = widgets.card(ui, message, middle).height
            below = height + GAP if message.title else below
        return Rect(middle.x, middle.y + used, middle.width, middle.height - used - below)

    def add_tags(self, ui: Canvas, frame: Rect) -> None:
        self.placed_tags = widgets.tags(ui, self._controller.tags(self._context.camera.view), frame)

    def message(self) -> Message | None:
        context, game, solution = self._context, self._context.game, self._context.session.solution
        if self._playback.active:
            return self._hints.message() or self._playback.message()
        if game.won:
            return None if context.motion.moving else self._victory()
        if news := context.remark or self._hints.message():
            return news
        if game.stuck and game.can_undo:
            undo = Button("undo stuck", _("Undo"), self._run["undo"], "undo", primary=True)
            return Message(context.messages.stuck(game.state), theme.WARNING, "blocked", [undo])
        if solution and solution.status == "unsolvable" and not game.can_undo:
            return Message(lost_from_start(solution.proof), theme.WARNING, "info")
        if self._controller.considered:
            return self._controller.prompt()
        return None if self._tutorial.active else self._tutorial.farewell or self._controller.prompt()

    def _victory(self) -> Message:
        buttons = [
            Button(
                "replay", _("Replay"), self._playback.replay if self._context.game.can_undo else None, "play"
            ),
            *self._controller.after_win(),
            Button(
                "next puzzle",
                keys.with_key(_("Next puzzle"), "next puzzle"),
                self._run["next puzzle"],
                primary=True,
            ),
        ]
        return Message(
            self._context.messages.verdict(self._context.session),
            theme.BRASS,
            "star",
            buttons,
            self._context.messages.victory(),
        )

    def _command(self, name: str, label: str, icon: str, enabled: bool = True, lit: bool = False) -> Button:
        return Button(name, label, self._run.get(name) if enabled else None, icon, lit)

    def _top_bar(self, ui: Canvas) -> None:
        session = self._context.session
        bar = Rect(0, 0, ui.width, _BAR)
        ui.plate(bar, theme.PANEL, 0)
        ui.control("", bar)
        y = (_BAR - HEIGHT) / 2
        back = [self._command("gallery", _("Puzzles"), "gallery")]
        corner = [
            *([self._command("about", "", "info")] if "about" in self._run else []),
            self._command("export", _("Export") if ui.width > 1000 else "", "export"),
            self._command("moves", "", "list", lit=self.move_list.is_open),
            self._command("settings", "", "settings"),
            self._command("help", _("Help") if ui.width > 1000 else "", "help"),
        ]
        row(ui, back, _MARGIN, y)
        right = ui.width - _MARGIN - row_width(corner)
        row(ui, corner, right, y)

        moves = _("Moves: {count}", count=session.game.score)
        beside = self._controller.tally() if session.par is None else _("Par: {par}", par=session.par)
        right -= 16
        right -= max(
            ui.text(moves, right, 19, theme.LABEL, align=1),
            ui.text(beside, right, 39, theme.SMALL, theme.MUTED, 1),
        )
        if session.par is not None:
            ui.control("par", Rect(right, 8, 80, 40), tip=_("Par is the fewest moves that can win."))
        left = _MARGIN + row_width(back) + 16
        for text, y, font, colour in (
            (catalogue.title(session.puzzle), 18, theme.HEADING, theme.TEXT),
            (self._context.messages.goal(), 40, theme.SMALL, theme.MUTED),
        ):
            ui.text(font.shortened(text, right - 16 - left), left, y, font, colour)

    def _dock(self, ui: Canvas) -> float:
        """One row if it all fits, else two. Returns its top."""
        game = self._context.game
        history = [
            self._command("undo", _("Undo"), "undo", game.can_undo),
            self._command("redo", _("Redo"), "redo", game.can_redo),
            self._command("restart", _("Restart"), "restart", game.can_undo or game.can_redo),
        ]
        aid = [
            self._command("hint", _("Hint"), "hint"),
            self._command("show me", _("Show me"), "play", not self._playback.active),
            *self._controller.mode_buttons(),
        ]
        own = self._controller.buttons()
        moves = self._playback.buttons() if self._playback.active else own
        # The middle keeps one width whatever is in it, so that no other button shifts under the pointer.
        middle = max(row_width(own), row_width(moves), 340)
        room = ui.width - 2 * _MARGIN - 2 * PADDING

        def width_of(*groups: float) -> float:
            return sum(groups) + _GROUP_GAP * (len(groups) - 1)

        rows = 1 if width_of(row_width(history), middle, row_width(aid)) <= room else 2
        if rows == 2 and width_of(row_width(history), row_width(aid)) > room:
            history = [each._replace(label="") for each in history]
        outer = row_width(history), row_width(aid)
        width = width_of(*outer, middle) if rows == 1 else max(width_of(*outer), middle)
        height = rows * (HEIGHT + GAP) - GAP + 2 * PADDING
        inside = Rect(
            (ui.width - width) / 2, ui.height - _MARGIN - height + PADDING, width, height - 2 * PADDING
        )
        ui.panel(inside.inset(-PADDING))
        centre = inside.centre[0] + ((outer[0] - outer[1]) / 2 if rows == 1 else 0)
        row(ui, moves, centre - row_width(moves) / 2, inside.y)
        row(ui, history, inside.x, inside.bottom - HEIGHT)
        row(ui, aid, inside.right - outer[1], inside.bottom - HEIGHT)
        return inside.y - PADDING

    def _tools(self, ui: Canvas, area: Rect) -> float:
        """A column at the right, with labels where the window is wide. Returns its width."""
        views = [
            self._command("reset view", _("Reset view"), "home"),
            *(
                self._command(name, label, name)
                for name, label in (("front", _("Front")), ("side", _("Side")), ("top", _("Top")))
            ),
            self._command("zoom in", _("Zoom in"), "zoom in"),
            self._command("zoom out", _("Zoom out"), "zoom out"),
        ]
        groups = [group for group in (views, self._controller.tools()) if group]
        if ui.width < 960:
            groups = [[each._replace(label="") for each in group] for group in groups]
        width = max(each.width for group in groups for each in group) + 8
        step = min(HEIGHT, (area.height - 14 * len(groups)) // sum(map(len, groups)))
        y = area.y
        for group in groups:
            panel = Rect(area.right - width, y, width, len(group) * step + 8)
            ui.panel(panel)
            for index, each in enumerate(group):
                widgets.button(ui, each, Rect(panel.x + 4, y + 4 + index * step, width - 8, step), flat=True)
            y = panel.bottom + GAP
        return width
