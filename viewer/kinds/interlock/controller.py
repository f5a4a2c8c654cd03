"""Selects and marks interlocking pieces. A subclass for each set of rules says how they move."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.search import Budget, Solver
from burrwood.models.events import PiecesBlocked, StateChanged
from burrwood.models.geometry.motion.poses import PLACE, is_held, is_lying, rows_of
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.jobs import Answer, Job
from burrwood.viewer.kinds.interlock import guides
from burrwood.viewer.kinds.interlock.buttons import insert_button, slide_buttons
from burrwood.viewer.kinds.interlock.chips import Chip, chip_panel
from burrwood.viewer.kinds.interlock.framing import is_rack_in_sight
from burrwood.viewer.kinds.interlock.hands import Hand, Pull
from burrwood.viewer.kinds.interlock.inspector import Inspector
from burrwood.viewer.kinds.interlock.mode_switch import ModeSwitch
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.kinds.interlock.sounds import PieceSounds
from burrwood.viewer.kinds.interlock.ways import Pieces, Ways
from burrwood.viewer.play.context import ObstacleNoted, PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.events import PositionShown, Selected
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array, unit
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Button, Message, Tag

_LEAVING_RAIL = 4  # In voxels.
_LABEL_BELOW_POINTER = 44  # In screen points.
_PAUSE_BEFORE_SPIN = 0.6  # Seconds.

_LOOK_AHEAD_SECONDS = 3.0


class Course(NamedTuple):
    """What a move would do, for drawing it as a hint."""

    movers: tuple[int, ...]
    axis: Axis
    after: Sequence[Placement] | None
    """Where every piece is after it, or None if the movers end up on the table."""


class PieceController(Controller):
    """What the controllers of both kinds of interlocking puzzle share. Pieces are numbered from 1.

    `selected` is the piece that the keys and buttons move. One that leaves the puzzle stops being selected.
    """

    _ways: Ways[Any, Any]

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        assert isinstance(context.session.rules, FixedAxes | FreeMoves)
        assert isinstance(context.presenter, PiecePresenter)
        self._rules: FixedAxes | FreeMoves = context.session.rules
        self._presenter: PiecePresenter = context.presenter
        self._pieces = range(1, len(self._rules.shapes) + 1)
        self.selected: int | None = None
        self._hand: Hand[Any] | None = None
        self._touching: Pull[Any, Any] | None = None  # A press that is not yet a click or a drag.
        self._tidied_for = context.camera.view.angles
        self._presenter.motion.tabletop.look_from(*self._tidied_for)
        self._last_out: int | None = None  # The keys still move the piece that has just left.
        self._hovered: int | None = None
        self._hinted: Course | None = None
        self._last_state = context.game.state
        self._inspector = Inspector(context, context.presenter, lambda: self.select(self.selected or 1))
        PieceSounds(context, context.presenter, [len(shape) for shape in self._rules.shapes])
        self._mode_switch = ModeSwitch(context, self._rules)
        self._settled = frozenset[int]()  # The pieces of an assembly that can stay.
        self._looking_ahead: Job | None = None

        context.events.listen(StateChanged, lambda _event: self._on_state_changed())
        context.events.listen(PiecesBlocked, lambda event: self._attend(event.block))
        context.events.listen(ObstacleNoted, lambda _event: self._restage())
        context.events.listen(PositionShown, lambda _event: self._on_position_shown())
        self._look_ahead()

    @property
    def is_holding(self) -> bool:
        """Whether the pointer is dragging the selected piece."""
        return self._hand is not None

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the commands that select, slide and inspect pieces."""
        moves: dict[str, Action] = {
            "step +": partial(self._slide, 1, far=False),
            "step -": partial(self._slide, -1, far=False),
            "extract +": partial(self._slide, 1, far=True),
            "extract -": partial(self._slide, -1, far=True),
            "insert": self._insert,
        }
        count = len(self._pieces)
        piece = self.selected or self._last_out or 0
        return {
            **{f"piece {number}": partial(self.select, number) for number in self._pieces},
            **{name: partial(self._with_selection, move) for name, move in moves.items()},
            "next piece": partial(self.select, piece % count + 1),
            "previous piece": partial(self.select, (piece - 2) % count + 1 if piece else count),
            "cancel": self._cancel,
            "assembly": self._mode_switch.switch,
            **self._inspector.commands(),
        }

    def select(self, piece: int | None) -> None:
        """Select a piece, or none."""
        self.selected = piece
        self._touching = None
        self._last_out = None
        self._hinted = None
        self.context.meet(None)
        if piece:
            self.context.events.emit(Selected())
            self._inspector.attend_to(piece)

    def hover(self, hit: Hit | None) -> bool:
        """Outline the piece under the pointer. It is asked again after every press."""
        self._touching = None
        self._hovered = self._presenter.shown[hit.batch] if hit else None
        return hit is not None

    def click(self, hit: Hit | None) -> None:
        """Select a piece, or nothing for the background."""
        if hit:
            self.select(self._presenter.shown[hit.batch])
        elif not self._presenter.inspection.alone:
            self.select(None)

    def touch(self, hit: Hit) -> None:
        """Let a piece of the puzzle give under the pointer, wherever it has room."""
        piece = hit.batch + 1
        if not self._presenter.inspection.alone and self._is_in_puzzle(piece):
            pieces = self._chosen if piece in self._chosen else Pieces({piece})
            self._touching = Pull(self.context, self._presenter, pieces, hit, self._ways)
            self._touching.give()

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of a piece, to slide it in the puzzle or to carry it there from the table."""
        if self._presenter.inspection.alone:
            return False
        if hit.batch + 1 not in self._chosen:
            self.select(hit.batch + 1)
        self._hold(self._take(hit))
        return True

    def drag(self, x: float, y: float) -> None:
        """Make the held pieces follow the pointer, and show what stops them."""
        if self._hand:
            self._hand.move_to(np.array([x, y]))
            self._meet(self._hand.obstacle())

    def drop(self, play: bool) -> None:
        """Play the moves that the hand has made, or put the pieces back."""
        hand, context = self._hand, self.context
        if not hand:
            return
        block = context.obstacle if play and isinstance(context.obstacle, Blocked) else None
        if play:
            hand.let_go()
            self._play(*hand.moves())
        else:
            hand.take_hold()
        self._hand = None
        context.meet(context.obstacle if play and hand.is_leaving else block)

    def come_to_rest(self) -> None:
        """Bring the rack round behind the puzzle, if the player has turned the view and lost sight of it."""
        context, motion = self.context, self._presenter.motion
        view = context.camera.view
        if view.angles == self._tidied_for or context.game.won or self._presenter.inspection.alone:
            return
        self._tidied_for = view.angles
        if view.angles.tilt < 0 or context.camera.is_adjusted:
            return
        if not (is_lying(context.motion.pose).any() and is_rack_in_sight(motion, context.motion.pose, view)):
            motion.tabletop.look_from(*view.angles)
            self._restage()

    def point_out(self, move: Any) -> None:
        """Select the first piece that `move` would move."""
        self._inspector.leave_alone()
        self.select(self._course(move).movers[0])

    def aim(self, move: Any) -> None:
        """Make room in the frame for where a hinted move ends."""
        self._hinted = self._course(move)
        self._restage()

    # Buttons and panels

    def buttons(self) -> list[Button]:
        """Return no buttons besides the `move_buttons`."""
        return []

    def move_buttons(self, view: View) -> list[Button]:
        """Return Step, and Extract or Insert, for each way that the selection's arrow points."""
        piece = self.selected
        if not piece:
            return []
        commands = self.commands()
        home = self._way_home(piece)
        sides = []
        for way in self._ways_to_slide(piece):
            axis = self._axis(piece) if way > 0 else self._axis(piece).opposite
            leads_home = home is not None and np.allclose(unit(home), axis.value)
            sides.append(
                (view.basis[0] @ axis.value, way, slide_buttons(commands, way, axis, view, leads_home))
            )
        *left, right = (buttons for _across, _way, buttons in sorted(sides))
        return [*(button for buttons in left for button in reversed(buttons)), *right]

    def mode_buttons(self) -> list[Button]:
        """Return the switch between the modes, and Insert where there is such a command."""
        commands = self.commands()
        insert = [insert_button(commands, bool(self.selected))] if "insert" in commands else []
        return [self._mode_switch.button(), *insert]

    def after_win(self) -> list[Button]:
        """Return the button that leads on to assembly, if that is offered."""
        return self._mode_switch.after_win()

    @property
    def ends_spread_out(self) -> bool:
        """A puzzle that is taken apart ends as a row, and an assembly as one block."""
        return not self._rules.assembling

    def tools(self) -> list[Button]:
        """Return the views that look inside."""
        return self._inspector.buttons()

    def top_panel(self, ui: Canvas, area: Rect) -> float:
        """Build the controls of the view that looks inside, and return their height."""
        return self._inspector.build(ui, area)

    def side_panel(self, ui: Canvas, area: Rect) -> float:
        """Build a chip for each piece, and return their width."""
        chosen = self._chosen
        chips = []
        for piece in self._listed:
            text, detail = self._chip_words(piece)
            is_done = piece in self._settled if self._rules.assembling else self._is_out(piece)
            if self._rules.assembling and is_done:
                detail = ", ".join(filter(None, [detail, self._tick_words]))
            chips.append(Chip(piece, text, is_done, detail, piece in chosen))
        return chip_panel(ui, area, chips, self.select)

    def prompt(self) -> Message | None:
        """Return what to do with a piece that is shown alone."""
        return Message(_("Drag to turn the piece in your hand. Choose another from the list."))

    # Drawing

    def marks(self, view: View, advised: Any) -> list[Array]:
        """Return the outlines, arrows and contact faces, with those of the hinted move `advised`."""
        presenter = self._presenter
        pose = self.context.motion.pose
        outline = partial(presenter.drawing.outline, presenter.places(pose))
        course = self._course(advised) if advised and not presenter.inspection.alone else None
        block = self._block
        drawn = []
        hovered = self._hovered
        is_at_play = not (self.context.motion.moving or self.context.game.won)
        if hovered in presenter.shown and hovered != self.selected and is_at_play:
            drawn.append(outline(hovered, theme.faded(theme.TEXT, 0.6), 1.5))
        if block:
            drawn += [outline(blocker, theme.WARNING, 2.5) for blocker in block.blockers]
        if self._outlined and not presenter.inspection.glass:
            drawn += [outline(piece, theme.CHOSEN, 2.0) for piece in self._chosen]
        piece = self._with_arrow
        if piece and not (course and piece in course.movers):
            line = self._arrow_line(view, piece, self._axis(piece))
            drawn.append(guides.rail(line, *self._rail_lengths(piece), theme.faded(theme.CHOSEN, 0.85)))
            drawn.append(marks.arrow(line, theme.CHOSEN, guides.ARROWHEAD, hidden=0.7))
        elif (hand := self._hand or self._touching) and not presenter.inspection.refusal:
            drawn += guides.open_ways(hand.point, hand.open_axes(), theme.CHOSEN)
        if block and is_held(pose)[np.array(block.movers + block.blockers) - 1].all():
            drawn.append(presenter.drawing.contact_faces(presenter.places(pose), block, theme.WARNING))
        if course:
            drawn += self._hint_marks(view, course)
        return drawn

    def tags(self, view: View) -> list[Tag]:
        """Return the label of a piece that is dragged, the signs of the arrow, and the labels of blockers."""
        presenter = self._presenter
        pose = self.context.motion.pose
        tags = []
        if self._hand and (label := self._label(self._hand)):
            x, y = view.project(self._hand.point).tolist()
            tags.append(Tag(label, x, y + _LABEL_BELOW_POINTER, theme.CHOSEN))
        elif piece := self._with_arrow:
            places = guides.sign_places(view, self._arrow_line(view, piece, self._axis(piece))).tolist()
            tags += [
                Tag("", x, y, theme.CHOSEN, sign)
                for sign, (x, y) in zip(("minus", "plus"), places, strict=True)
            ]
        for blocker in self._block.blockers if self._block else ():
            if (place := guides.number_in_sight(presenter, view, pose, blocker)) is not None:
                tags.append(Tag(_("Piece {piece} blocks", piece=blocker), place[0], place[1], theme.WARNING))
        return tags

    def keep_clear(self, view: View) -> list[Rect]:
        """Return the places of the numbers on the pieces."""
        return guides.number_rects(self._presenter, view, self.context.motion.pose)

    def _arrow_line(self, view: View, piece: int, axis: Axis) -> Array:
        """Return the ends of a piece's arrow. That of a piece on the table is drawn at its own place."""
        presenter, pose = self._presenter, self.context.motion.pose
        pose = pose if is_held(pose)[piece - 1] else presenter.at_home(pose)
        return guides.axis_line(presenter, view, pose, piece, np.array(axis.value))

    def _hint_marks(self, view: View, course: Course) -> list[Array]:
        """Return an arrow, with an outline where the pieces stop or a rail if they leave the puzzle."""
        presenter = self._presenter
        line = self._arrow_line(view, course.movers[0], course.axis)
        if (preview := self._preview(course)) is None:
            drawn = [guides.rail(line, 0, _LEAVING_RAIL, theme.ADVICE)]
        else:
            places = presenter.places(preview)
            drawn = [
                presenter.drawing.outline(places, piece, theme.ADVICE, 2.0, 0.25) for piece in course.movers
            ]
        return [*drawn, marks.arrow(line, theme.ADVICE, guides.ARROWHEAD, 6)]

    def _preview(self, course: Course | None) -> Array | None:
        """Return the pose at rest with the pieces of `course` where it ends, if that is in the puzzle."""
        if not (course and course.after):
            return None
        rows = rows_of(self.context.motion.goal, course.movers)
        return self._presenter.motion.brought_in(self.context.motion.goal, rows, course.after)

    # What each set of rules decides

    @abstractmethod
    def _take(self, hit: Hit) -> Hand[Any] | None:
        """Return the hand that holds the chosen pieces by `hit`, or None if they cannot be held now."""

    @abstractmethod
    def _slide(self, way: int, far: bool) -> None:
        """Play a step of the selection toward + (1) or - (-1), or with `far` go as far as it will."""

    @abstractmethod
    def _insert(self) -> None:
        """Slide the selection toward its place."""

    @abstractmethod
    def _axis(self, piece: int) -> Axis:
        """Return the direction in which a step toward + takes `piece`."""

    @abstractmethod
    def _course(self, move: Any) -> Course:
        """Return what `move` would do in the present position."""

    @abstractmethod
    def _way_home(self, piece: int) -> Array | None:
        """In assembly, return the vector from `piece` to its place, or None if it is there."""

    @abstractmethod
    def _is_out(self, piece: int) -> bool:
        """Return whether `piece` has left the puzzle, or in assembly has yet to come in."""

    @abstractmethod
    def _has_left(self, piece: int, before: Any) -> bool:
        """Return whether `piece` has gone to the table since the state `before`."""

    @abstractmethod
    def _pick_up(self, obstacle: object) -> None:
        """Tell the presenter's motion what must be held for the sake of the selection or an obstacle."""

    def _label(self, hand: Hand[Any]) -> str:
        """Return the words that go with the pieces while they are dragged, if any."""
        return _("Let go to take it out") if hand.is_leaving else ""

    def _ways_to_slide(self, piece: int) -> list[int]:
        """Return the ends of the arrow, 1 for + and -1 for -, that have buttons."""
        return [-1, 1]

    def _rail_lengths(self, piece: int) -> tuple[float, float]:
        """Return how much of the rail to draw on the - and the + side. In assembly it leads home."""
        if not self._rules.assembling:
            return 0, 0
        pose = self.context.motion.pose
        way = (self._presenter.home(pose) - pose[piece - 1, PLACE]) * is_held(pose)[piece - 1]
        distance = float(way @ self._axis(piece).value)
        return max(0.0, -distance), max(0.0, distance)

    @property
    def _listed(self) -> Sequence[int]:
        """The pieces that have a chip."""
        return self._pieces

    @property
    def _tick_words(self) -> str:
        """What the tick on a chip means in assembly."""
        return _("it can stay where it is")

    def _chip_words(self, piece: int) -> tuple[str, str]:
        """Return what the chip of `piece` says, and more for its tooltip."""
        return "", ""

    @property
    def _chosen(self) -> frozenset[int]:
        """The pieces that move together with the selected one, and that one."""
        return frozenset([self.selected] if self.selected else [])

    # Keeping the picture in step

    @property
    def _outlined(self) -> int | None:
        """The selected piece, except that a finished assembly and a piece alone are shown clean."""
        is_whole = self._rules.assembling and self.context.game.won and not self.is_holding
        return None if is_whole or self._presenter.inspection.alone else self.selected

    @property
    def _with_arrow(self) -> int | None:
        """The outlined piece, if it is in the puzzle or has a place there, unless a refusal is explained."""
        piece = self._outlined
        if not piece or self._presenter.inspection.refusal:
            return None
        return piece if self._rules.assembling or is_held(self.context.motion.pose)[piece - 1] else None

    @property
    def _block(self) -> Blocked | None:
        """The block to draw. It is shown once the piece has arrived at it, unless a view explains it."""
        block = self.context.obstacle
        inspection = self._presenter.inspection
        is_visible = not (
            (self.context.motion.moving and not self._hand) or inspection.alone or inspection.glass
        )
        return block if isinstance(block, Blocked) and is_visible else None

    def _hold(self, hand: Hand[Any] | None) -> None:
        self._hand = hand
        if hand:
            hand.take_hold()

    def _meet(self, obstacle: object) -> None:
        """Show what a drag is pushing against. A new block is announced, so that it knocks."""
        if obstacle != self.context.obstacle or (self.context.remark and not obstacle):
            if isinstance(obstacle, Blocked):
                self.context.events.emit(PiecesBlocked(obstacle))
            self.context.meet(obstacle)

    def _play(self, *moves: Any) -> None:
        """Play `moves`. Those that a hand has made are not shown again."""
        self._inspector.leave_alone()
        if self._hand:
            self.context.act_unseen(moves)
            return
        for move in moves:
            self.context.act(move)

    def _is_in_puzzle(self, piece: int) -> bool:
        """Return whether `piece` is held in the middle, and is neither on its way there nor leaving."""
        motion = self.context.motion
        return bool(is_held(motion.pose)[piece - 1] and is_held(motion.goal)[piece - 1])

    def _with_selection(self, move: Action) -> None:
        if not self.selected and self._last_out:
            self.select(self._last_out)
        if self.selected:
            move()
        else:
            self.context.say(_("Select a piece first: click it, or press its number."))

    def _cancel(self) -> None:
        if not self._inspector.close():
            self.select(None)

    def _attend(self, obstacle: object) -> None:
        """Tell the presenter which pieces are selected, hinted or in the way of them."""
        self._presenter.attended = self._chosen
        self._presenter.preview = self._preview(self._hinted)
        self._pick_up(obstacle)
        self._inspector.aim(self._chosen)

    def _restage(self) -> None:
        """Pick up and put down pieces, and move the camera, after the selection or the obstacle changed."""
        self._attend(self.context.obstacle)
        if not self.is_holding:
            self.context.show_position()
            self.context.reframe()

    def _on_state_changed(self) -> None:
        self._hinted = None
        if self.selected and self._has_left(self.selected, self._last_state):
            self._last_out = self.selected
            self.selected = None
        self._last_state = self.context.game.state
        self._attend(None)

    def _on_position_shown(self) -> None:
        if self._rules.assembling and self.context.game.won:
            self.context.camera.spin(_PAUSE_BEFORE_SPIN)
        self._look_ahead()

    def _look_ahead(self) -> None:
        """In assembly, find the pieces that earn a tick: they are home, and the solver leaves them there."""
        if self._looking_ahead:
            self._looking_ahead.cancel()
        if not self._rules.assembling:
            return
        game = self.context.game
        state, previous = game.state, game.previous_state
        home = frozenset(
            piece for piece in self._pieces if not self._is_out(piece) and self._way_home(piece) is None
        )

        def can_stay(solver: Solver[Any, Any], budget: Budget) -> frozenset[int]:
            solution = solver.solve(state, budget, previous)
            if solution.status != "solved":
                return frozenset()
            return home.difference(*map(self._movers, solution.moves))

        if game.won or not home:
            self._settled = home
        else:
            self._settled &= home
            self._ask_solver(can_stay, partial(setattr, self, "_settled"))

    def _ask_solver(
        self, question: Callable[[Solver[Any, Any], Budget], Answer], then: Callable[[Answer], object]
    ) -> None:
        """Put a question about this position to the solver. The next `_look_ahead` gives it up."""
        self._looking_ahead = self.context.background.start(
            lambda budget: question(self._solver, budget), then, _LOOK_AHEAD_SECONDS
        )

    @cached_property
    def _solver(self) -> Solver[Any, Any]:
        return solver_for(self._rules)

    @staticmethod
    @abstractmethod
    def _movers(move: Any) -> tuple[int, ...]:
        """Return the pieces that `move` moves."""
