"""Passes each click, drag and key of a peg game to the selection or to the editor that is open."""

from functools import partial

import numpy as np

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.catalogue import peg_campaign
from burrwood.models.geometry.pegs import PITCH
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD
from burrwood.viewer.kinds.pegs.chain_score import chain_tally, prove_fewest_chains
from burrwood.viewer.kinds.pegs.cursor import ARROWS, Cursor
from burrwood.viewer.kinds.pegs.dragging import Carry, Drag, Paint, Slip, peg_just_missed
from burrwood.viewer.kinds.pegs.editors import PositionEditor
from burrwood.viewer.kinds.pegs.lessons import first_jump_steps, lesson_line, lesson_marks
from burrwood.viewer.kinds.pegs.messages import PegMessages
from burrwood.viewer.kinds.pegs.other_games import OtherGames
from burrwood.viewer.kinds.pegs.pasting import play_pasted
from burrwood.viewer.kinds.pegs.presenter import HEAD, PEG_BATCH, PegPresenter
from burrwood.viewer.kinds.pegs.selection import PegSelection
from burrwood.viewer.kinds.pegs.sounds import add_peg_sounds
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller, Step
from burrwood.viewer.play.events import MovePreviewed, PositionShown
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_CURSOR_SQUARE = 0.7 * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)])


class PegController(Controller):
    """The `Controller` of peg solitaire."""

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        assert isinstance(context.session.rules, PegSolitaire)
        assert isinstance(context.presenter, PegPresenter)
        self._rules = context.session.rules
        self._presenter = context.presenter
        self._selection = PegSelection(context, self._presenter, self._rules)
        self._games = OtherGames(context, self._presenter, self._rules, self._selection)
        self._cursor = Cursor(self._rules, self._presenter.plan.nearest_hole(0, 0))
        self._hovered: Hole | None = None
        self._drag: Drag | None = None
        self._editor_at_grab = self._games.editor
        context.events.listen(MovePreviewed, lambda _event: self._put_cursor_on_landing())
        add_peg_sounds(context.events)
        prove_fewest_chains(context, self._rules)

    @property
    def cursor(self) -> Hole:
        """The hole on which Enter acts."""
        return self._cursor.hole

    @property
    def considered(self) -> Jump | None:
        """The jump that awaits confirmation."""
        return self._selection.pending

    @property
    def coached(self) -> bool:
        """Whether the coach judges each jump."""
        return self.context.settings.coach

    @property
    def is_editing(self) -> bool:
        """Whether the player is choosing another start or goal."""
        return self._games.editor is not None

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the commands that can be given now."""
        commands: dict[str, Action] = {f"cursor {way}": partial(self._move_cursor, way) for way in ARROWS}
        commands |= {"next peg": self._next_peg, "choose": self._enter, "cancel": self._cancel}
        commands |= {"coach": self._toggle_coach, "paste moves": self._paste}
        return commands | self._games.commands()

    def choose(self, hole: Hole) -> None:
        """Do what a click on `hole`, or Enter on it, means now."""
        self._cursor.place(hole)
        self.context.meet(None)
        (self._games.editor or self._selection).choose(hole)

    def hover(self, hit: Hit | None) -> bool:
        """Note the hole under the pointer, and return whether there is one."""
        self._hovered = self._hole_under(hit)
        return self._hovered is not None

    def click(self, hit: Hit | None) -> None:
        """Choose the hole under the pointer. A click elsewhere puts the selected peg down."""
        self._cursor.is_visible = False
        if hole := self._hole_under(hit):
            self.choose(hole)
        elif not self.considered and not self.is_editing:
            self._cancel()

    def grab(self, hit: Hit, view: View) -> bool:
        """Begin a drag. One that begins on the board never turns the camera, even if it holds nothing."""
        self._cursor.is_visible = False
        editor = self._editor_at_grab = self._games.editor
        hole = self._hole_under(hit)
        if isinstance(editor, PositionEditor):
            self._drag = Paint(self._presenter, editor, view, hole)
        elif not editor and (peg := self._peg_to_carry(hit, view)):
            grip = hit.point - self.context.motion.pose[hit.copy, :3] if hit.batch == PEG_BATCH else HEAD
            self.context.meet(None)
            self._selection.select(peg)
            self._drag = Carry(self.context, self._presenter, self._selection, view, grip)
        else:
            self._drag = Slip(self._presenter, view, hole, self.choose)
        return True

    def drag(self, x: float, y: float) -> None:
        """Go on with the drag, unless a key has opened or closed an editor since it began."""
        if self._games.editor is not self._editor_at_grab:
            self._drag = None
        self._hovered = self._drag.follow(x, y) if self._drag else None

    def drop(self, play: bool) -> None:
        """End the drag on the hole under the pointer, or put things back."""
        drag, self._drag = self._drag, None
        if drag:
            drag.end(self._hovered if play else None)

    def point_out(self, move: Jump) -> None:
        """Select the peg that makes a jump."""
        self._games.close_editor()
        self._cursor.place(move.source)
        self._selection.select(move.source)

    # Buttons

    def buttons(self) -> list[Button]:
        """Return the editor's buttons, or those that settle a pending jump."""
        cancel = Button("cancel", _("Cancel"), self._cancel, "close")
        if editor := self._games.editor:
            return editor.buttons(cancel)
        if self.considered:
            return [
                cancel,
                Button("choose", _("Confirm jump"), self._selection.confirm, "check", primary=True),
            ]
        return []

    def mode_buttons(self) -> list[Button]:
        """Return the menu's rows for the coach, the aim of hints, other games and pasting."""
        session = self.context.session
        rows = [Button("coach", _("Coach"), self._toggle_coach, "lesson", self.coached)]
        if session.knows_chains:
            label = _("Hints aim for fewest chains")
            rows.append(
                Button("aim", label, self._toggle_aim, "chain", session.aims_for_chains, is_rare=True)
            )
        paste = Button("paste moves", _("Paste moves"), self._paste, "copy", is_rare=True)
        return [*rows, *self._games.menu_rows(), paste]

    # Words

    def tally(self) -> str:
        """Return the pegs that are left, and the chains."""
        pegs = PegMessages(self._rules).pegs_left(self.context.game.state)
        return " · ".join(filter(None, [pegs, chain_tally(self.context.session)]))

    def prompt(self) -> Message:
        """Return what to do next."""
        if editor := self._games.editor:
            return editor.prompt()
        session = self.context.session
        # The first chapter's ideas are the rules. A later one would give its problem away.
        problem = next(
            (each for each in peg_campaign.CHAPTERS[0].entries if each.id == session.puzzle.id), None
        )
        if problem and session.mode == STANDARD and not session.game.can_undo and not self._selection.peg:
            return Message(_(problem.idea), theme.BRASS, "lesson")
        return self._selection.prompt()

    def lesson(self) -> list[Step]:
        """Return the steps that teach a first jump, unless the game has begun."""
        session = self.context.session
        steps = first_jump_steps(lambda: lesson_line(session, self._selection))
        return [] if session.game.can_undo else steps

    # Drawing

    def marks(self, view: View, advised: Jump | None) -> list[Array]:
        """Return the marks of the editor or of the selection, then those of the pointer and the cursor."""
        context = self.context
        if editor := self._games.editor:
            drawn = editor.marks()
        elif context.game.won:
            return []
        else:
            drawn = (
                lesson_marks(context.session, self._presenter, self._selection) if context.is_teaching else []
            )
            drawn += self._selection.marks(advised, self.is_losing)
        centre = self._presenter.centre
        if self._hovered:
            drawn.append(marks.ring(centre(self._hovered), 0.72, theme.TEXT, 2, hidden=bool(self._drag)))
        if self._cursor.is_visible:
            drawn.append(marks.path(centre(self.cursor) + _CURSOR_SQUARE, theme.TEXT, 3, hidden=0.6))
        return drawn

    # The pointer

    def _hole_under(self, hit: Hit | None) -> Hole | None:
        """Return the hole that was hit, or that the peg which was hit stands in or is held over."""
        if hit is None:
            return None
        if hit.batch == PEG_BATCH:
            return self._presenter.hole_near(self.context.motion.goal[hit.copy], 0.1)
        return self._presenter.hole_near(hit.point, PITCH / 2)

    def _peg_to_carry(self, hit: Hit, view: View) -> Hole | None:
        state = self.context.game.state
        if hit.batch != PEG_BATCH:
            return peg_just_missed(self._presenter, self._rules.with_start(state), hit, view)
        hole = self._hole_under(hit)
        if self.considered and hole == self.considered.target:
            return self.considered.source
        return hole if hole in state else None

    # Commands

    def _cancel(self) -> None:
        self.context.meet(None)
        self._games.close_editor()
        self._selection.cancel()

    def _enter(self) -> None:
        self._cursor.is_visible |= not self.considered  # Enter also confirms a jump that was clicked.
        self.choose(self.cursor)

    def _move_cursor(self, arrow: str) -> None:
        self._cursor.move(arrow, self.context.camera.view.angles.turn)

    def _put_cursor_on_landing(self) -> None:
        if self.considered:
            self._cursor.place(self.considered.target)

    def _next_peg(self) -> None:
        """Put the cursor on the next landing hole of the selected peg, or the next peg that can jump."""
        selection = self._selection
        holes = selection.landings
        if not holes or selection.is_in_hand:
            holes += dict.fromkeys(jump.source for jump in self.context.game.legal_moves)
        if selection.is_in_hand and selection.peg:
            holes.remove(selection.peg)
        self._cursor.step_through(holes)

    def _paste(self) -> None:
        self._cancel()
        play_pasted(self.context, self._rules, self.read_clipboard())

    def _toggle_coach(self) -> None:
        self.context.meet(None)
        self.context.session.profile.change(coach=not self.coached)

    def _toggle_aim(self) -> None:
        session = self.context.session
        session.aims_for_chains = not session.aims_for_chains
        self._selection.put_down()
        self.context.events.emit(PositionShown())  # Any hint that is showing had the other aim.
