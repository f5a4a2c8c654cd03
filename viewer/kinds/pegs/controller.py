"""Choosing, checking and confirming jumps, by click, drag or key."""

import math
from functools import cached_property, partial

import numpy as np

from burrwood.engine.pegs.rules import Hole, Jump, PegSolitaire
from burrwood.engine.pegs.solver import PegSolver
from burrwood.models.events import Moved
from burrwood.models.geometry.motion.pegs import CLEARING_HEIGHT
from burrwood.models.geometry.pegs import HEAD_HEIGHT, PITCH
from burrwood.models.i18n import _
from burrwood.models.kinds.pegs.modes import mode_between
from burrwood.models.kinds.pegs.table import load_table
from burrwood.viewer.kinds.pegs.messages import PegMessages, named
from burrwood.viewer.kinds.pegs.presenter import PEG_BATCH, PegPresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller, Step
from burrwood.viewer.play.events import MovePreviewed, PositionShown, Selected
from burrwood.viewer.play.messages import because
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_LIFT = 0.35
_HEAD = np.array([0, 0, HEAD_HEIGHT])
_WAYS = ("right", "up", "left", "down")
_STEPS = ((1, 0), (0, -1), (-1, 0), (0, 1))


class PegController(Controller):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        assert isinstance(context.session.rules, PegSolitaire) and isinstance(context.presenter, PegPresenter)
        self._rules, self._presenter = context.session.rules, context.presenter
        assert isinstance(context.session.puzzle.rules, PegSolitaire)
        self._own_rules = context.session.puzzle.rules
        self._messages = PegMessages(self._rules)
        self.selected: Hole | None = None
        self.pending: Jump | None = None
        self.cursor = min(
            self._rules.holes, key=lambda hole: (math.hypot(*self._presenter.centre(hole)), hole)
        )
        self._shows_cursor = False
        self._hovered: Hole | None = None
        self._carried_in: View | None = None
        self._impossible: set[Hole] | None = None  # set while the empty hole is being chosen
        context.events.listen(PositionShown, lambda _event: self._clear())

    @property
    def considered(self) -> Jump | None:
        return self.pending

    @property
    def coached(self) -> bool:
        return self.context.settings.coach

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {f"cursor {way}": partial(self._move_cursor, way) for way in _WAYS}
        commands |= {
            "next peg": self._next_peg,
            "choose": self._enter,
            "cancel": self._cancel,
            "coach": self._toggle_coach,
        }
        if len(self._rules.holes - self._rules.start) == 1:
            commands["vacancy"] = self._choose_vacancy
        return commands

    def choose(self, hole: Hole) -> None:
        """What a click on a hole, or Enter on it, means now."""
        context, self.cursor = self.context, hole
        context.meet(None)
        if self._impossible is not None:
            self._start_from(hole)
        elif self.pending and hole == self.pending.target:
            self._confirm()
        elif hole in context.game.state:
            self._select(None if hole == self.selected and not self.pending else hole)
        elif self.selected:
            self._propose(Jump(self.selected, hole))
        else:
            context.say(_("That hole is empty. Choose a peg first."))

    def point_out(self, move: Jump) -> None:
        self._impossible, self.cursor = None, move.source
        self._select(move.source)

    def hover(self, hit: Hit | None) -> bool:
        self._hovered = self._hole_under(hit)
        return self._hovered is not None

    def click(self, hit: Hit | None) -> None:
        self._shows_cursor = False
        if hole := self._hole_under(hit):
            self.choose(hole)
        elif not self.pending:
            self._cancel()

    def grab(self, hit: Hit, view: View) -> bool:
        hole = self._hole_under(hit)
        if self.pending and hole == self.pending.target:
            hole = self.selected
        if hit.batch != PEG_BATCH or hole not in self.context.game.state or self._impossible is not None:
            return False
        self.context.meet(None)
        self._select(hole)
        self._carried_in, self._shows_cursor = view, False
        return True

    def drag(self, x: float, y: float) -> None:
        assert self._carried_in
        self._hovered = self._hole_near(self._carried_in.on_level(x, y, 0.3), PITCH)
        place = self._carried_in.on_level(x, y, HEAD_HEIGHT + CLEARING_HEIGHT)
        place[:2] *= min(1, self._presenter.plan.radius / max(math.hypot(*place[:2]), 1e-6))
        place[2] = HEAD_HEIGHT + CLEARING_HEIGHT
        self.context.motion.jump(self._pose(place))

    def drop(self, play: bool) -> None:
        assert self.selected
        self._carried_in = None
        if play and self._hovered and self._hovered != self.selected:
            self._propose(Jump(self.selected, self._hovered), carried=True)
        else:
            self._select(self.selected)

    def buttons(self) -> list[Button]:
        is_busy = self.selected or self._impossible is not None
        return [
            Button("cancel", _("Cancel"), self._cancel if is_busy else None, "close"),
            Button(
                "choose", _("Confirm jump"), self._confirm if self.pending else None, "check", primary=True
            ),
        ]

    def mode_buttons(self) -> list[Button]:
        run = self.commands()
        buttons = [Button("coach", _("Coach"), run["coach"], "lesson", self.coached)]
        if "vacancy" in run:
            buttons.append(
                Button("vacancy", _("Empty hole"), run["vacancy"], "new", self._impossible is not None)
            )
        return buttons

    def tally(self) -> str:
        return self._messages.left(self.context.game.state)

    def prompt(self) -> Message:
        if self._impossible is not None:
            crossed = " " + _("A crossed start cannot be won.") if self._impossible else ""
            return Message(_("Choose the hole that starts empty.") + crossed)
        if self.pending:
            return Message(
                self._messages.preview(self.pending) + " " + _("Confirm, or cancel."), theme.CHOSEN
            )
        if not self.selected:
            return Message(_("Choose a peg that can jump over a neighbour into an empty hole."))
        if self._landings:
            return Message(_("Now choose a ringed hole for {hole} to land in.", hole=named(self.selected)))
        text = _(
            "The peg at {hole} cannot jump: it needs a neighbour with an empty hole behind it.",
            hole=named(self.selected),
        )
        return Message(text, theme.WARNING, "info")

    def marks(self, view: View, advised: Jump | None) -> list[Array]:
        centre = self._presenter.centre
        drawn = [
            marks.cross(centre(hole) + 1.6 * _HEAD, 0.24, theme.WARNING, 3) for hole in self._impossible or ()
        ]
        if self.context.is_teaching and not self.pending and (jump := self._taught):
            place = centre(jump.target) if self.selected == jump.source else centre(jump.source) + _HEAD
            drawn.append(marks.ring(place, 0.72, theme.ADVICE, 4, hidden=1))
        if self._hovered:
            drawn.append(
                marks.ring(centre(self._hovered), 0.72, theme.TEXT, 2, hidden=bool(self._carried_in))
            )
        if self.selected:
            drawn.append(marks.ring(centre(self.selected), 0.66, theme.TEXT, 3))
        for hole in [self.pending.target] if self.pending else self._landings:
            drawn.append(marks.ring(centre(hole), 0.54, theme.CHOSEN, 5, hidden=0.6))
        if jump := self.pending or advised:
            colour = theme.ADVICE if not self.pending else theme.WARNING if self.is_losing else theme.CHOSEN
            drawn.append(marks.arrow(self._presenter.jump_arc(jump), colour, 0.5))
            drawn.append(marks.ring(centre(jump.over) + _HEAD, 0.6, theme.WARNING, 3, hidden=1))
            drawn.append(marks.cross(centre(jump.over) + _HEAD, 0.4, theme.WARNING, 3.5))
        if self._shows_cursor:
            square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)]) * 0.72
            drawn.append(marks.path(centre(self.cursor) + square, theme.TEXT, 3, hidden=0.6))
        return drawn

    def lesson(self) -> list[Step]:
        """It teaches the solver's first jump, as many a jump that looks harmless loses at once."""

        def next_line() -> str:
            jump = self._taught
            if self.pending:
                return _("The crossed peg will be taken. Press Confirm jump, or Enter.")
            if not jump:
                return ""
            if self.selected == jump.source:
                return _(
                    "Blue rings mark where it can land. Click {hole} to check the jump.",
                    hole=named(jump.target),
                )
            return _(
                "Click the ringed peg, at column {column}, row {row}. The arrows and Enter work too.",
                column=jump.source[0],
                row=jump.source[1],
            )

        steps = [Step(Selected, next_line), Step(MovePreviewed, next_line), Step(Moved, next_line)]
        return [] if self.context.game.can_undo else steps

    @property
    def _taught(self) -> Jump | None:
        solution = self.context.session.solution
        return solution.moves[0] if solution and solution.moves and not self.context.game.can_undo else None

    @property
    def _landings(self) -> list[Hole]:
        jumps = self._rules.jumps_from(self.context.game.state, self.selected) if self.selected else []
        return [jump.target for jump in jumps]

    def _hole_under(self, hit: Hit | None) -> Hole | None:
        if hit and hit.batch == PEG_BATCH:
            # A peg that was carried to its landing hole stands for that hole.
            if (
                self.pending
                and self._hole_near(self.context.motion.goal[hit.copy], 0.1) == self.pending.target
            ):
                return self.pending.target
            standing, _taken = self._presenter.arrangement(self.context.game.states)
            return next((hole for hole, peg in standing.items() if peg == hit.copy), None)
        return self._hole_near(hit.point, 0.75) if hit else None

    def _hole_near(self, point: Array, reach: float) -> Hole | None:
        hole = self._presenter.plan.nearest_hole(point[0], point[1])
        is_near = math.dist(point[:2], self._presenter.plan.place(*hole)) <= reach
        return hole if is_near and hole in self._rules.holes else None

    def _pose(self, place: Array | None) -> Array:
        """At rest, but for the selected peg, whose head is at `place`."""
        states = self.context.game.states
        pose = self._presenter.pose(states)
        if self.selected and place is not None:
            pose[self._presenter.arrangement(states)[0][self.selected], :3] = place - _HEAD
        return pose

    def _hold_over(self, hole: Hole | None) -> None:
        self.context.show(self._pose(self._presenter.centre(hole) + _HEAD + (0, 0, _LIFT) if hole else None))

    def _select(self, hole: Hole | None) -> None:
        self.selected, self.pending = hole, None
        self._hold_over(hole)
        if self._landings:
            self.context.events.emit(Selected())

    def _propose(self, jump: Jump, carried: bool = False) -> None:
        _state, outcome = self._rules.apply(self.context.game.state, jump)
        if not outcome.accepted:
            self._select(self.selected)
            self.context.meet(outcome.obstacle)
            return
        self.pending, self.cursor = jump, jump.target
        self.context.events.emit(MovePreviewed())
        if self.context.settings.confirm_jumps:
            self._hold_over(jump.target if carried else jump.source)
        else:
            self._confirm()

    def _confirm(self) -> None:
        if self.pending:
            self.context.act(self.pending)

    def _toggle_coach(self) -> None:
        self.context.meet(None)
        self.context.session.profile.change(coach=not self.coached)

    def _cancel(self) -> None:
        self.context.meet(None)
        self._impossible = None
        self._select(self.selected if self.pending else None)

    def _clear(self) -> None:
        self.selected = self.pending = self._impossible = None

    def _enter(self) -> None:
        self._shows_cursor = True
        self.choose(self.cursor)

    def _move_cursor(self, way: str) -> None:
        """Arrows follow the screen, to the nearest quarter turn. They always go along a row or a column."""
        quarters = round(self.context.camera.view.angles.turn / 90)
        across, down = _STEPS[(_WAYS.index(way) + quarters) % 4]
        column, row = self.cursor
        line = (
            (column + across * n, row + down * n)
            for n in range(1, max(self._rules.columns, self._rules.rows))
        )
        self.cursor = next((hole for hole in line if hole in self._rules.holes), self.cursor)
        self._shows_cursor = True

    def _next_peg(self) -> None:
        """With a peg chosen, Tab goes round its landing holes instead."""
        holes = self._landings or list(dict.fromkeys(jump.source for jump in self.context.game.legal_moves))
        if holes:
            self.cursor = holes[(holes.index(self.cursor) + 1) % len(holes) if self.cursor in holes else 0]
        self._shows_cursor = True

    def _choose_vacancy(self) -> None:
        was_choosing = self._impossible is not None
        self._clear()
        self._cancel()
        if not was_choosing:
            self._impossible = {hole for hole in self._rules.holes if self._proof_against(hole)}

    @cached_property
    def _prover(self) -> PegSolver:
        return PegSolver(self._rules, load_table)

    def _proof_against(self, hole: Hole) -> str:
        """Only a proof that needs no search. Any other start is searched when its game opens."""
        return because(self._prover.ruled_out(self._rules.holes - {hole}))

    def _start_from(self, hole: Hole) -> None:
        if proof := self._proof_against(hole):
            self.context.say(_("With {hole} empty, this board cannot be won.", hole=named(hole)) + proof)
        else:
            self._impossible = None
            self.context.switch(mode_between(self._own_rules, self._rules.with_vacancy(hole)))
