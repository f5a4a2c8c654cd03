"""Choosing, checking and confirming jumps, by click, drag, key or pasted text."""

import math
from functools import partial

import numpy as np

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Chain, Jump
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget, Solution
from burrwood.models.catalogue import peg_campaign
from burrwood.models.events import StateChanged
from burrwood.models.geometry.motion.pegs import CLEARING_HEIGHT
from burrwood.models.geometry.pegs import HEAD_HEIGHT, PITCH
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.pegs.modes import mode_between
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.kinds.pegs.cursor import ARROWS, Cursor
from burrwood.viewer.kinds.pegs.editors import Editor, PositionEditor, VacancyChooser
from burrwood.viewer.kinds.pegs.lessons import first_jump_steps, lesson_line, taught_jump
from burrwood.viewer.kinds.pegs.messages import PegMessages, hole_name
from burrwood.viewer.kinds.pegs.pasting import play_pasted
from burrwood.viewer.kinds.pegs.presenter import HEAD, PEG_BATCH, PegPresenter
from burrwood.viewer.kinds.pegs.sounds import add_peg_sounds
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller, Step
from burrwood.viewer.play.events import MovePreviewed, PositionShown, Selected
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_LIFT = np.array([0, 0, 0.35])  # Of the selected peg.
_CURSOR_SQUARE = 0.7 * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)])
_MAX_JUMPS_TO_PROVE = 20  # In a longer game, a search for the fewest chains would seldom finish.
_PROOF_SECONDS = 10.0


class PegController(Controller):
    """The `Controller` of peg solitaire.

    A jump takes three steps: a peg is `selected`, a landing hole makes the jump `pending`, and the
    player confirms it. While an editor is open, the clicks on the board go to that instead.
    """

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        session = context.session
        assert isinstance(session.rules, PegSolitaire)
        assert isinstance(session.puzzle.rules, PegSolitaire)
        assert isinstance(context.presenter, PegPresenter)
        self._rules = session.rules
        self._puzzle_rules = session.puzzle.rules
        self._presenter = context.presenter
        self._messages = PegMessages(self._rules)
        self.selected: Hole | None = None
        self.pending: Jump | None = None
        self._is_in_hand = False  # Whether the peg is selected only because it can jump again.
        self._cursor = Cursor(self._rules, self._presenter.plan.nearest_hole(0, 0))
        self._hovered: Hole | None = None
        self._drag_view: View | None = None
        self._drag_fills = False  # Whether a drag in the editor fills holes, or empties them.
        self._editor: Editor | None = None
        context.events.listen(StateChanged, lambda _event: self._close_editor())
        context.events.listen(PositionShown, lambda _event: self._deselect())
        add_peg_sounds(context.events)
        self._prove_fewest_chains()

    @property
    def cursor(self) -> Hole:
        """The hole on which Enter acts."""
        return self._cursor.hole

    @property
    def considered(self) -> Jump | None:
        """The jump that awaits confirmation."""
        return self.pending

    @property
    def coached(self) -> bool:
        """Whether the coach judges each jump."""
        return self.context.settings.coach

    @property
    def is_editing(self) -> bool:
        """Whether the player is choosing another start or goal."""
        return self._editor is not None

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the commands that can be given now."""
        commands: dict[str, Action] = {f"cursor {way}": partial(self._move_cursor, way) for way in ARROWS}
        commands |= {"next peg": self._next_peg, "choose": self._enter, "cancel": self._cancel}
        commands |= {"coach": self._toggle_coach, "paste moves": self._paste}
        commands |= {"goal": partial(self._edit, goal=True), "set up": partial(self._edit, goal=False)}
        if len(self._rules.holes - self._rules.start) == 1:
            commands["vacancy"] = self._choose_vacancy
        return commands | (self._editor.commands() if self._editor else {})

    def choose(self, hole: Hole) -> None:
        """Do what a click on `hole`, or Enter on it, means now."""
        self._cursor.place(hole)
        self.context.meet(None)
        if self._editor:
            self._editor.choose(hole)
        elif self.pending and hole == self.pending.target:
            self._confirm()
        elif hole in self.context.game.state:
            puts_down = hole == self.selected and not self.pending and not self._is_in_hand
            self._select(None if puts_down else hole)
        elif self.selected:
            self._propose(Jump(self.selected, hole))
        else:
            self.context.say(_("That hole is empty. Choose a peg first."))

    def hover(self, hit: Hit | None) -> bool:
        """Note the hole under the pointer, and return whether there is one."""
        self._hovered = self._hole_under(hit)
        return self._hovered is not None

    def click(self, hit: Hit | None) -> None:
        """Choose the hole under the pointer. A click elsewhere puts the selected peg down."""
        self._cursor.is_visible = False
        if hole := self._hole_under(hit):
            self.choose(hole)
        elif not self.pending and not self._editor:
            self._cancel()

    def grab(self, hit: Hit, view: View) -> bool:
        """Pick up the peg under the pointer or, in the position editor, begin to paint holes."""
        hole = self._hole_under(hit)
        if isinstance(self._editor, PositionEditor) and hole:
            self._drag_fills = hole not in self._editor.edited
            self._editor.choose(hole)
        else:
            if self.pending and hole == self.pending.target:
                hole = self.selected
            if self._editor or hit.batch != PEG_BATCH or hole not in self.context.game.state:
                return False
            self.context.meet(None)
            self._select(hole)
        self._drag_view = view
        self._cursor.is_visible = False
        return True

    def drag(self, x: float, y: float) -> None:
        """Carry the peg above the others, within the board's edge, or go on painting."""
        if not self._drag_view:
            return
        under_pointer = self._drag_view.on_level(x, y, 0.3)
        if isinstance(self._editor, PositionEditor):
            self._hovered = self._hole_near(under_pointer, 0.45 * PITCH)
            if self._hovered:
                self._editor.paint(self._hovered, self._drag_fills)
            return
        self._hovered = self._hole_near(under_pointer, PITCH)
        place = self._drag_view.on_level(x, y, HEAD_HEIGHT + CLEARING_HEIGHT)
        place[:2] *= min(1, self._presenter.plan.radius / max(math.hypot(*place[:2]), 1e-6))
        place[2] = CLEARING_HEIGHT
        self.context.motion.jump(self._pose(place))

    def drop(self, play: bool) -> None:
        """Propose the jump to the hole under the carried peg, or put the peg back."""
        self._drag_view = None
        if not self.selected:
            return
        if play and self._hovered and self._hovered != self.selected:
            self._propose(Jump(self.selected, self._hovered), carried=True)
        else:
            self._select(self.selected)

    def point_out(self, move: Jump) -> None:
        """Select the peg that makes a jump."""
        self._close_editor()
        self._cursor.place(move.source)
        self._select(move.source)

    # Buttons

    def buttons(self) -> list[Button]:
        """Return the editor's buttons, or those that settle a pending jump."""
        cancel = Button("cancel", _("Cancel"), self._cancel, "close")
        if self._editor:
            return self._editor.buttons(cancel)
        if self.pending:
            return [cancel, Button("choose", _("Confirm jump"), self._confirm, "check", primary=True)]
        return []

    def mode_buttons(self) -> list[Button]:
        """Return the menu's rows for the coach, the aim of hints, and other starts and goals."""
        run = self.commands()
        session = self.context.session
        buttons = [
            Button("coach", _("Coach"), run["coach"], "lesson", self.coached),
            Button(
                "aim", _("Hints aim for fewest chains"), self._toggle_aim, "chain", session.aims_for_chains
            ),
        ]
        if "vacancy" in run:
            buttons.append(Button("vacancy", _("Empty hole"), run["vacancy"], "new"))
        buttons.append(Button("goal", _("Goal"), run["goal"], "flag"))
        buttons.append(Button("set up", _("Set up a position"), run["set up"], "edit"))
        buttons.append(Button("paste moves", _("Paste moves"), run["paste moves"], "copy"))
        if session.mode != STANDARD:
            back = partial(self._play, self._puzzle_rules)
            buttons.append(Button("usual game", _("Back to the usual game"), back, "home"))
        return buttons

    # Words

    def tally(self) -> str:
        """Return the pegs that are left and, once the game has begun, its chains."""
        session = self.context.session
        pegs = self._messages.pegs_left(session.game.state)
        if not session.chains:
            return pegs
        chains = _n("{count} chain", "{count} chains", session.chains)
        if session.fewest_chains is not None:
            chains = _("{chains} (par {par})", chains=chains, par=session.fewest_chains)
        return f"{pegs} · {chains}"

    def prompt(self) -> Message:
        """Return what to do next."""
        if self._editor:
            return self._editor.prompt()
        if self.pending:
            return Message(f"{self._messages.preview(self.pending)} {_('Confirm, or cancel.')}", theme.CHOSEN)
        session = self.context.session
        problem = peg_campaign.ENTRIES.get(session.puzzle.id)
        if not self.selected and problem and session.mode == STANDARD and not session.game.can_undo:
            return Message(_(problem.idea), theme.BRASS, "lesson")
        if not self.selected:
            text = _("Choose a peg that can jump over a neighbour into an empty hole.")
            return Message(text, tip="choose peg")
        hole = hole_name(self.selected)
        if self._is_in_hand:
            text = _("This peg can jump again. Choose a ringed hole, or another peg.")
            return Message(text, icon="chain", tip="go on jumping")
        if self._landings:
            return Message(_("Now choose a ringed hole for {hole} to land in.", hole=hole), tip="choose hole")
        text = _(
            "The peg at {hole} cannot jump: it needs a neighbour with an empty hole behind it.", hole=hole
        )
        return Message(text, theme.WARNING, "info")

    def lesson(self) -> list[Step]:
        """Return the steps that teach a first jump, unless the game has begun."""
        session = self.context.session
        steps = first_jump_steps(lambda: lesson_line(session, self.selected, self.pending))
        return [] if session.game.can_undo else steps

    # Drawing

    def marks(self, view: View, advised: Jump | None) -> list[Array]:
        """Return the marks of the editor or of the jump in hand, then those of the pointer and the cursor."""
        if self.context.game.won and not self._editor:
            return []
        centre = self._presenter.centre
        drawn = self._editor.marks() if self._editor else self._jump_marks(advised)
        if self._hovered:
            drawn.append(marks.ring(centre(self._hovered), 0.72, theme.TEXT, 2, hidden=bool(self._drag_view)))
        if self._cursor.is_visible:
            drawn.append(marks.path(centre(self.cursor) + _CURSOR_SQUARE, theme.TEXT, 3, hidden=0.6))
        return drawn

    def _jump_marks(self, advised: Jump | None) -> list[Array]:
        centre = self._presenter.centre
        drawn = []
        if self.context.is_teaching and not self.pending and (taught := taught_jump(self.context.session)):
            place = centre(taught.target) if self.selected == taught.source else centre(taught.source) + HEAD
            drawn.append(marks.ring(place, 0.72, theme.ADVICE, 4, hidden=1))
        if self.selected:
            drawn.append(marks.ring(centre(self.selected), 0.72, theme.TEXT, 3))
        for hole in [self.pending.target] if self.pending else self._landings:
            drawn.append(marks.ring(centre(hole), 0.5, theme.CHOSEN, 5, hidden=0.6))
        if jump := self.pending or advised:
            colour = theme.ADVICE
            if self.pending:
                colour = theme.WARNING if self.is_losing else theme.CHOSEN
            drawn.append(marks.arrow(self._presenter.jump_arc(jump), colour, 0.5))
            drawn.append(marks.ring(centre(jump.over) + HEAD, 0.6, theme.WARNING, 3, hidden=1))
            drawn.append(marks.cross(centre(jump.over) + HEAD, 0.4, theme.WARNING, 3.5))
        return drawn

    # Finding holes

    @property
    def _landings(self) -> list[Hole]:
        """The holes that the selected peg can jump into."""
        jumps = self._rules.jumps_from(self.context.game.state, self.selected) if self.selected else []
        return [jump.target for jump in jumps]

    def _hole_under(self, hit: Hit | None) -> Hole | None:
        """Return the hole that was hit, or that the peg which was hit stands in or is held over."""
        if hit is None:
            return None
        if hit.batch == PEG_BATCH:
            return self._hole_near(self.context.motion.goal[hit.copy], 0.1)
        return self._hole_near(hit.point, 0.75)

    def _hole_near(self, point: Array, reach: float) -> Hole | None:
        plan = self._presenter.plan
        hole = plan.nearest_hole(point[0], point[1])
        return hole if math.dist(point[:2], plan.place(*hole)) <= reach else None

    # Making a jump

    def _pose(self, place: Array | None) -> Array:
        """Return the pose at rest, but with the selected peg at `place`."""
        states = self.context.game.past
        pose = self._presenter.pose(states)
        if self.selected and place is not None:
            pose[self._presenter.arrangement(states).standing[self.selected], :3] = place
        return pose

    def _hold_over(self, hole: Hole | None) -> None:
        self.context.show(self._pose(self._presenter.centre(hole) + _LIFT if hole else None))

    def _select(self, hole: Hole | None) -> None:
        self._deselect()
        self.selected = hole
        self._hold_over(hole)
        if self._landings:
            self.context.events.emit(Selected())

    def _deselect(self) -> None:
        self.selected = None
        self.pending = None
        self._is_in_hand = False

    def _propose(self, jump: Jump, carried: bool = False) -> None:
        _state, outcome = self._rules.apply(self.context.game.state, jump)
        if not outcome.accepted:
            self._select(self.selected)
            self.context.meet(outcome.obstacle)
            return
        self.pending = jump
        self._cursor.place(jump.target)
        self.context.events.emit(MovePreviewed())
        if self.context.settings.confirm_jumps:
            self._hold_over(jump.target if carried else jump.source)
        else:
            self._confirm()

    def _confirm(self) -> None:
        """Play the pending jump. Its peg stays in hand if it can jump again."""
        jump = self.pending
        if not jump:
            return
        self.context.act(jump)
        game = self.context.game
        if not game.won and self._rules.jumps_from(game.state, jump.target):
            self._select(jump.target)
            self._is_in_hand = True

    def _cancel(self) -> None:
        self.context.meet(None)
        self._close_editor()
        self._select(self.selected if self.pending else None)

    def _enter(self) -> None:
        self._cursor.is_visible |= not self.pending  # Enter also confirms a jump that was clicked.
        self.choose(self.cursor)

    def _move_cursor(self, arrow: str) -> None:
        self._cursor.move(arrow, self.context.camera.view.angles.turn)

    def _next_peg(self) -> None:
        """Put the cursor on the next landing hole of the selected peg, or the next peg that can jump."""
        holes = self._landings
        if not holes or self._is_in_hand:
            holes += dict.fromkeys(jump.source for jump in self.context.game.legal_moves)
        if self._is_in_hand and self.selected:
            holes.remove(self.selected)
        if holes:
            after = holes.index(self.cursor) + 1 if self.cursor in holes else 0
            self._cursor.place(holes[after % len(holes)])
        self._cursor.is_visible = True

    def _paste(self) -> None:
        self._cancel()
        play_pasted(self.context, self._rules, self.read_clipboard())

    # Hints and chains

    def _toggle_coach(self) -> None:
        self.context.meet(None)
        self.context.session.profile.change(coach=not self.coached)

    def _toggle_aim(self) -> None:
        session = self.context.session
        session.aims_for_chains = not session.aims_for_chains
        self._select(None)
        self.context.events.emit(PositionShown())  # Any hint that is showing had the other aim.

    def _prove_fewest_chains(self) -> None:
        """Search for the fewest chains in the background, if they are unknown and within reach."""
        session = self.context.session
        rules = self._rules
        if session.fewest_chains is not None or len(rules.start) - rules.pegs_to_leave > _MAX_JUMPS_TO_PROVE:
            return

        def search(budget: Budget) -> Solution[Chain]:
            return solver_for(rules, fewest_chains=True).solve(rules.start, budget)

        def take(solution: Solution[Chain]) -> None:
            if solution.optimal:
                session.note_fewest_chains(len(solution.moves))

        self.context.background.start(search, take, _PROOF_SECONDS)

    # Other starts and goals

    def _choose_vacancy(self) -> None:
        was_choosing = isinstance(self._editor, VacancyChooser)
        self._deselect()
        self._cancel()
        if not was_choosing:
            self._editor = VacancyChooser(self.context, self._presenter, self._rules, self._play)

    def _edit(self, goal: bool) -> None:
        """Open the position editor: for a goal on the game's start, and otherwise on its present pegs."""
        editor = self._editor
        if not isinstance(editor, PositionEditor):
            self._deselect()
            self._cancel()
            self.context.events.emit(PositionShown())  # This ends any hint or playback.
            rules = self._rules if goal else self._rules.with_start(self.context.game.state)
            editor = self._editor = PositionEditor(self.context, self._presenter, rules, self._play)
        editor.edits_goal = goal

    def _close_editor(self) -> None:
        editor, self._editor = self._editor, None
        self._drag_view = None if editor else self._drag_view
        if editor:
            editor.close()
        if isinstance(editor, PositionEditor):
            session = self.context.session
            if session.solution is None:
                self.context.background.start(session.solve_from_start, partial(setattr, session, "solution"))
            self._prove_fewest_chains()

    def _play(self, rules: PegSolitaire) -> None:
        """Close the editor and go to the game with these rules, which may be the present one."""
        self._close_editor()
        mode = mode_between(self._puzzle_rules, rules)
        if mode != self.context.session.mode:
            self.context.switch(mode)
        elif self.context.game.can_undo:
            self.context.restart()
