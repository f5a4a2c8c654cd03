"""The layout of the playing screen, which keeps to the corners and leaves the middle to the puzzle.

Puzzles, title and goal                         moves, View, Menu
chips               lesson                  View panel or move list
               the puzzle, with tags
Undo, Redo          message              Step, Extract       Hint
"""

from collections.abc import Callable, Sequence
from functools import partial

from burrwood.models import catalogue
from burrwood.models.i18n import _
from burrwood.models.problems.budget import which_problem
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.play.landmarks import Landmarks
from burrwood.viewer.play.menus import Menus, command_button
from burrwood.viewer.play.messages import best_of_losses
from burrwood.viewer.play.move_list import MoveList
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tips, Tutorial
from burrwood.viewer.play.victory import Victory
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Drawn,
    Label,
    Padding,
    Row,
    button_row,
    panel,
    title_bar,
    toolbar,
)
from burrwood.viewer.ui.tags import add_tags
from burrwood.viewer.ui.widgets import GAP, HEIGHT, PADDING, Button, Message, row_width

MOST_BUTTONS = 10
"""The most buttons in sight at once, besides the piece chips and whatever the player has unfolded."""

MARGIN = 10
BAR_HEIGHT = HEIGHT + 2 * PADDING

_TOP_BUTTONS = 3  # Puzzles, View and Menu.
_LESSON_ROOM = 66
_SQUAREST_FRAME = 1.0  # The card of a win goes beside the puzzle only if that leaves this aspect or more.
_TALLEST_BETWEEN_CORNERS = 62  # This is a card of two lines.


class Hud:
    """Builds the interface over the scene, and holds the state of its panels."""

    def __init__(
        self,
        copy: Callable[[str], None],
        context: PlayContext,
        controller: Controller,
        hints: HintController,
        playback: Playback,
        tutorial: Tutorial,
    ) -> None:
        self._context = context
        self._controller = controller
        self._hints = hints
        self._playback = playback
        self._tutorial = tutorial
        self._tips = Tips(context)
        self._move_list = MoveList(context, copy)
        self._open_panel: str | None = None  # The command that opened the panel at the right.
        self._commands: dict[str, Action] = {}
        self.menus = Menus(context, controller, playback, tutorial)
        self.landmarks = Landmarks(context)
        self.victory = Victory(context)

    def commands(self) -> dict[str, Action]:
        """Return the commands for the panels at the right. Esc closes View, unless a move is in hand."""
        toggle_view = partial(self._toggle_panel, "view panel")
        commands: dict[str, Action] = {"moves": self._toggle_move_list, "view panel": toggle_view}
        if self._open_panel == "view panel" and not self._controller.considered:
            commands["cancel"] = toggle_view
        return commands

    def build(self, ui: Canvas, commands: dict[str, Action]) -> Rect:
        """Add everything but the tags, and return the frame that is left for the puzzle."""
        self._commands = commands
        moves = self._move_buttons()
        message = self.message()
        history, actions, lesson_buttons = self._choose_buttons(message, len(moves))

        self._top_bar(ui)
        between_corners = self._bottom_bar(ui, history, moves, actions)
        inset = 2 * MARGIN + BAR_HEIGHT
        middle = self._side_panels(ui, ui.whole.trimmed(MARGIN, inset, MARGIN, inset))
        top = middle.y + self._lesson(ui, middle, lesson_buttons)
        top += self._controller.top_panel(ui, middle._replace(y=top))

        if not (self._context.game.won or self._playback.active or self._controller.is_editing):
            self.landmarks.add_note(ui, middle.right + MARGIN, top)

        # Messages come and go without moving the puzzle. Only the card of a win takes room from it.
        frame = middle.trimmed(top=top - middle.y)
        if message:
            _add_message(ui, message, between_corners, middle)
        elif self._shows_victory:
            frame = self._add_victory(ui, between_corners, frame)
        return frame

    def add_tags(self, ui: Canvas, frame: Rect) -> None:
        """Add the tags, once the camera has been fitted to `frame`. They keep clear of the panels."""
        view = self._context.camera.view
        if tags := self._controller.tags(view):
            area = frame._replace(x=MARGIN, width=ui.width - 2 * MARGIN)
            add_tags(ui, tags, area, self._controller.keep_clear(view))

    def message(self) -> Message | None:
        """Return the most pressing thing to tell the player, if there is anything."""
        context = self._context
        game = context.game
        if self._controller.is_editing:
            return context.remark or self._controller.prompt()
        if self._playback.active:
            return self._hints.message() or self._playback.message()
        if game.won:
            return None
        if news := context.remark or self._hints.message():
            return self._with_confirmation(news)
        if game.can_undo and game.stuck:
            return self._stuck_message()
        solution = context.session.solution
        if solution and solution.status == "unsolvable" and not game.can_undo:
            return self._with_confirmation(
                Message(context.messages.lost_from_start(solution.proof), theme.WARNING, "info")
            )
        if self._controller.considered:
            return self._with_confirmation(self._controller.prompt() or Message(""))
        if self._tutorial.active:
            return None
        return self._tutorial.farewell or self._tips.unless_learnt(self._controller.prompt())

    @property
    def _shows_victory(self) -> bool:
        return self._context.game.won and not self._playback.active and not self._controller.is_editing

    def _stuck_message(self) -> Message:
        session = self._context.session
        state = session.game.state
        text = self._context.messages.stuck(state)
        best = session.fewest_left
        if best is not None and best != session.kind.left_over(session.rules, state):
            text += f" {best_of_losses(best)}."
        buttons = [Button("undo stuck", _("Undo"), self._commands["undo"], "undo", primary=True)]
        if self._open_panel != "moves":
            buttons.insert(0, Button("review", _("What went wrong?"), self._toggle_move_list))
        return Message(text, theme.WARNING, "blocked", buttons)

    def _with_confirmation(self, message: Message) -> Message:
        """Put the buttons that confirm or cancel a move on the card that describes it."""
        if self._controller.considered:
            return message._replace(buttons=self._controller.buttons())
        return message

    def _move_buttons(self) -> list[Button]:
        if self._playback.active or self._shows_victory:
            return []
        return self._controller.move_buttons(self._context.camera.view)

    def _choose_buttons(
        self, message: Message | None, taken: int
    ) -> tuple[list[Button], list[Button], list[Button]]:
        """Return the buttons for the bottom left, the bottom right and the lesson's card.

        Besides those `taken`, the less urgent are left out when the screen is full. The menu has them too.
        """
        controller = self._controller
        game = self._context.game
        if controller.is_editing:
            return [], controller.buttons(), []
        history = [command_button(self._commands, "undo", _("Undo"), "undo", game.can_undo)]
        if self._playback.active:
            return history, self._playback.buttons(), []
        if game.won:
            return history, [], []

        hint = self._hints.button(self._commands["hint"])
        on_message = len(message.buttons) if message else 0
        room = MOST_BUTTONS - _TOP_BUTTONS - len([*history, hint]) - taken - on_message

        own = [] if controller.considered else controller.buttons()[: max(room, 0)]
        room -= len(own)
        lesson_buttons = []
        if self._tutorial.active and room > 0:
            lesson_buttons.append(Button("skip", _("Skip lesson"), self._tutorial.finish))
            room -= 1
        if game.can_redo and room > 0:
            history.append(command_button(self._commands, "redo", "", "redo"))
            room -= 1
        if "to bookmark" in self._commands and room > 0:
            history.append(command_button(self._commands, "to bookmark", _("To bookmark"), "bookmark"))
        return history, [*own, hint], lesson_buttons

    def _top_bar(self, ui: Canvas) -> None:
        session = self._context.session
        title = catalogue.title(session.puzzle)
        goal = self._context.messages.goal()
        if (origin := session.puzzle.origin) and len(origin.problems.names) > 1:
            goal = f"{which_problem(origin.problem, len(origin.problems.names))}  ·  {goal}"
        moves = _("Moves: {count}", count=session.game.score)
        tally = self._controller.tally() if session.par is None else _("Par: {par}", par=session.par)
        is_looking = self._open_panel == "view panel" or any(tool.lit for tool in self._controller.tools())
        back = command_button(self._commands, "gallery", _("Puzzles"), "gallery")
        if "try" in self._commands:  # A design is being tried, so the way back leads to the studio.
            back = command_button(self._commands, "try", _("Studio"), "edit")
        folds = [
            command_button(self._commands, "view panel", _("View"), "glass")._replace(lit=is_looking),
            command_button(self._commands, "menu", _("Menu"), "menu"),
        ]

        # The width of the counts changes in steps, so that the panel does not twitch at every move.
        score_width = -(-max(theme.LABEL.width(moves), theme.SMALL.width(tally)) // 16) * 16 + 24
        title_width = max(theme.HEADING.width(title), theme.SMALL.width(goal)) + 22
        room = ui.width - 3 * MARGIN - 3 * PADDING - score_width
        if back.width + title_width + row_width(folds) > room:
            back = back._replace(label="")
        if back.width + title_width + row_width(folds) > room:
            folds = [each._replace(label="") for each in folds]
        title_width = min(title_width, room - back.width - row_width(folds))

        def draw_score(ui: Canvas, rect: Rect) -> None:
            lines = Column(
                Label(moves, theme.LABEL, align=1),
                Label(tally, theme.SMALL, theme.MUTED, align=1) if tally else None,
            )
            lines.build(ui, rect.trimmed(top=8 if tally else 16, right=12))
            if session.par is not None:
                tip = _("Par is the fewest moves that can win.")
                ui.control("par", rect.trimmed(top=4, right=GAP, bottom=4), tip=tip)

        edges = ui.whole.inset(MARGIN)
        panel(ui, title_bar(back, title, goal, title_width - 22), edges)
        score = Drawn(draw_score, BAR_HEIGHT, score_width)
        panel(ui, Box(Row(score, button_row(folds)), padding=Padding(right=PADDING)), edges, across=1)

    def _bottom_bar(
        self, ui: Canvas, history: Sequence[Button], moves: Sequence[Button], actions: Sequence[Button]
    ) -> Rect:
        """Add a panel in each bottom corner and one for `moves`, and return the room between them."""
        edges = ui.whole.inset(MARGIN)
        for across, buttons in enumerate((history, actions)):
            if buttons:
                panel(ui, toolbar(buttons), edges, across, down=1)
        left, right = (row_width(buttons) + 2 * PADDING + MARGIN for buttons in (history, actions))
        between = edges.place(edges.width, BAR_HEIGHT, down=1).trimmed(left=left, right=right)
        if row_width(moves) + 2 * PADDING > between.width:
            moves = [each._replace(label="") for each in moves]
        if moves:
            panel(ui, toolbar(moves), between, across=1, down=1)
            return between.trimmed(right=row_width(moves) + 2 * PADDING + MARGIN)
        return between

    def _side_panels(self, ui: Canvas, area: Rect) -> Rect:
        """Add the chips and any panel that is unfolded, and return what is left of `area`."""
        left = self._controller.side_panel(ui, area)
        right = 0.0
        if self._open_panel == "moves":
            right = self._move_list.build(ui, area, self._toggle_move_list)
        elif self._open_panel == "view panel":
            right = widgets.menu(ui, self.menus.view_rows(self._commands), area).width
        # Equal sides keep the puzzle in the middle of the window, where there is room for that.
        if area.width - 2 * max(left, right) > 560:
            left = right = max(left, right)
        return area.trimmed(left=left + MARGIN, right=right + MARGIN)

    def _lesson(self, ui: Canvas, area: Rect, buttons: Sequence[Button]) -> float:
        """Add the lesson's card at the top of `area`, and return the height that is kept for it."""
        # Its room stays until the game is won, or the puzzle would shift under the pointer.
        height: float = _LESSON_ROOM if self._tutorial.is_offered and not self._shows_victory else 0
        message = self._tutorial.message()
        if message and not self._controller.is_editing:
            message = message._replace(buttons=buttons)
            layout = widgets.lay_out_card(message, area.width)
            widgets.card(ui, message, layout, area.centre[0] - layout.width / 2, area.y)
            height = max(height, layout.height + GAP)
        return height

    def _add_victory(self, ui: Canvas, between_corners: Rect, middle: Rect) -> Rect:
        """Add the card of a win once the pieces are at rest, and return what it leaves of `middle`.

        It goes beside a puzzle that is not spread out, if there is room, so that the puzzle keeps its size.
        """
        can_replay = self._context.game.can_undo
        next_puzzle = keys.with_key(_("Next puzzle"), "next puzzle")
        buttons = [
            Button("replay", _("Replay"), self._playback.replay if can_replay else None, "play"),
            *self._controller.after_win(),
            Button("next puzzle", next_puzzle, self._commands["next puzzle"], primary=True),
        ]
        if "try" in self._commands:
            buttons[-1] = Button("back", _("Back to the studio"), self._commands["try"], primary=True)
        if self._context.session.was_shown:
            buttons[-1] = buttons[-1]._replace(primary=False)
            again = keys.with_key(_("Try it yourself"), "restart")
            buttons.append(Button("try yourself", again, self._commands["restart"], primary=True))
        if self.victory.size(buttons, middle.width)[0] > middle.width:
            buttons[0] = buttons[0]._replace(label="", tip=_("Replay"))
            plain = {"next puzzle": _("Next puzzle"), "try yourself": _("Try it yourself")}
            buttons = [each._replace(label=plain.get(each.name, each.label)) for each in buttons]
        if self.victory.size(buttons, middle.width)[0] > middle.width and self._context.session.was_shown:
            del buttons[1:-2]  # The menu has the other modes too.
        width, height = self.victory.size(buttons, middle.width)
        left = max(between_corners.x, middle.x)
        right = min(between_corners.right, middle.right)
        beside = middle._replace(width=middle.width - width - 2 * MARGIN)
        is_beside = not self._controller.ends_spread_out and beside.width >= _SQUAREST_FRAME * beside.height
        if is_beside:
            rect = middle.place(width, height, across=1)
        elif width <= right - left:
            rect = between_corners.place(width, height, down=1)._replace(
                x=_centred(width, middle, left, right)
            )
        else:
            rect = middle.place(width, height, down=1)
        if self.victory.is_showing:
            self.victory.build(ui, rect, buttons)
        return beside if is_beside else middle._replace(height=min(middle.bottom, rect.y - GAP) - middle.y)

    def _toggle_panel(self, command: str) -> None:
        self._open_panel = None if self._open_panel == command else command

    def _toggle_move_list(self) -> None:
        self._toggle_panel("moves")
        self._move_list.scroll_to_present()


def _add_message(ui: Canvas, message: Message, between_corners: Rect, middle: Rect) -> None:
    """Add a card between the bottom corners, or above them if it would be cramped there."""
    layout = widgets.lay_out_card(message, between_corners.width)
    if layout.height <= _TALLEST_BETWEEN_CORNERS:
        x = _centred(layout.width, middle, between_corners.x, between_corners.right)
        y = min(between_corners.centre[1] - layout.height / 2, between_corners.bottom - layout.height)
    else:
        layout = widgets.lay_out_card(message, middle.width)
        x = middle.centre[0] - layout.width / 2
        y = middle.bottom - layout.height
    widgets.card(ui, message, layout, x, y)


def _centred(width: float, under: Rect, left: float, right: float) -> float:
    """Return the x that centres something `under` a rectangle, as nearly as `left` and `right` allow."""
    return max(left, min(under.centre[0] - width / 2, right - width))
