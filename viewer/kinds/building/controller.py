"""Builds a puzzle. A piece that is chosen on the table goes to the hand, to be turned and brought in."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

import numpy as np

from burrwood.engine.interlock.building.locks import comes_straight_apart
from burrwood.engine.interlock.building.moves import Bring, Rotate
from burrwood.engine.interlock.building.rules import Building, BuildMove
from burrwood.engine.interlock.free.rules import Group, Layout, Shift
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry.motion.poses import enclosing, is_lying
from burrwood.models.i18n import _
from burrwood.viewer.kinds.building.lessons import building_lesson
from burrwood.viewer.kinds.building.places import Places
from burrwood.viewer.kinds.building.presenter import BuildPresenter
from burrwood.viewer.kinds.building.turner import Turner, is_on_hand
from burrwood.viewer.kinds.free.twisting import TwistingController
from burrwood.viewer.kinds.interlock import guides
from burrwood.viewer.kinds.interlock.arrows import TURNS
from burrwood.viewer.kinds.interlock.controller import Course
from burrwood.viewer.kinds.interlock.hands import Carry, Hand
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message, Tag

_COUNTING_SECONDS = 30.0


class BuildController(TwistingController):
    """The controller of building."""

    _rules: Building
    _presenter: BuildPresenter

    def __init__(self, context: PlayContext) -> None:
        self._places: Places | None = None  # For the pieces that are carried, or that the keys aim.
        self._advised: Bring | None = None
        super().__init__(context)
        self.turner = Turner(context, self._presenter, self._rules.goal.problem.may_flip)
        self._is_packing = comes_straight_apart(self._rules.assembled)
        self._counting = context.background.sibling()
        context.events.listen(PositionShown, lambda _event: self._identify())
        self._identify()

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the commands of free moves, with those for the hand and the coach."""
        commands = super().commands() | {"warn": self._toggle_coach}
        del commands["build"]
        if self._is_on_table:
            for name in self.turner.names:
                commands |= {
                    name: partial(self._turn, name, 1),
                    f"{name} back": partial(self._turn, name, -1),
                }
        if self._can_lift_all:
            commands["lift all"] = self._lift_all
        return commands

    def select(self, piece: int | None) -> None:
        """Select a piece, which picks it up if it is on the table."""
        if piece != self.selected:
            self._advised = None
        self._aim_at(None, None)
        super().select(piece)

    def handle_at(self, x: float, y: float, view: View) -> Hit | None:
        """Return a hit on whatever turns the piece in the hand."""
        return self.turner.hit_at(x, y, view) or super().handle_at(x, y, view)

    def hover(self, hit: Hit | None) -> bool:
        """Light the arrow, or outline the piece, that is under the pointer."""
        self.turner.hover(hit)
        return super().hover(None if is_on_hand(hit) or self._is_container(hit) else hit) or is_on_hand(hit)

    def click(self, hit: Hit | None) -> None:
        """Turn the piece in the hand by a quarter, or select a piece or nothing."""
        if hit and is_on_hand(hit):
            self.turner.click(hit)
        else:
            super().click(None if self._is_container(hit) else hit)

    def touch(self, hit: Hit) -> None:
        """Let a piece of a lock give under the pointer."""
        is_lock = not self._is_packing and len(self._state.groups[0]) > 1
        if is_lock and not is_on_hand(hit) and not self._is_container(hit):
            super().touch(hit)

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of an arrow or a piece. Dragging a tray or a box turns the view."""
        if not is_on_hand(hit):
            return not self._is_container(hit) and super().grab(hit, view)
        self._aim_at(None, None)
        self.turner.grab(hit, view)
        return True

    def drag(self, x: float, y: float) -> None:
        """Turn or carry the pieces, and show where they would rest."""
        if self.turner.is_dragging:
            self.turner.drag(np.array([x, y]))
            return
        super().drag(x, y)
        if self._places is not None:
            self._aim_at(self._places, self._places.aimed)

    def drop(self, play: bool) -> None:
        """Snap a turn to the nearest quarter, or play what the hand has done."""
        if self.turner.is_dragging:
            self.turner.drop(play)
            return
        was_carried = self._places is not None
        self._aim_at(None, None)
        super().drop(play)
        if was_carried and self._is_packing and not self._is_on_table:
            self.select(None)

    def come_to_rest(self) -> None:
        """Keep the hand beside the work, and the rack behind it, when the view has been turned."""
        motion, turn = self._presenter.motion, self.context.camera.view.angles.turn
        has_turned = motion.bearing != turn
        motion.bearing = turn
        super().come_to_rest()
        if has_turned and not self.context.game.won:
            self._restage()

    # Hints

    def aim(self, move: BuildMove) -> None:
        """Show where a hinted move ends, and let the pointer find that place easily."""
        if not isinstance(move, Rotate):
            self._advised = move if isinstance(move, Bring) else None
            super().aim(cast(Shift, move))

    @property
    def coached(self) -> bool:
        """Whether the player has asked to be warned when the pieces cannot be completed."""
        return self.context.settings.coach

    # Buttons and words

    def buttons(self) -> list[Button]:
        """Return Lift all where there is something to lift, or the axis of a piece in a lock."""
        if self.selected:
            return [] if self._is_on_table or self._is_packing else super().buttons()
        is_usual = not self._is_picking and self._rules.goal.container not in self._state.groups[0]
        return [self._lift_button()] if self._can_lift_all and is_usual else []

    def move_buttons(self, view: View) -> list[Button]:
        """Return the turns for a piece in the hand. For one in the work, return the ways to move it."""
        commands = self.commands()
        if self._is_picking or not self.selected or self.is_holding:
            return []
        if self._is_on_table:
            buttons = [Button(name, _(TURNS[name]), commands[name], name) for name in self.turner.names]
            put_in = Button("insert", _("Put in"), commands["insert"], "insert", primary=True)
            return [*buttons, put_in] if self._places is not None else buttons
        if self._is_packing or self._chosen == self._state.groups[0]:
            return [Button("insert", _("Take out"), commands["insert"], "explode")]
        return super().move_buttons(view)

    def mode_buttons(self) -> list[Button]:
        """Return the rows of the menu: the other mode, Group, Lift all and the coach."""
        shared = [each for each in super().mode_buttons() if each.name not in ("insert", "build")]
        coach = Button("warn", _("Coach"), self._toggle_coach, "lesson", lit=self.coached)
        return [*shared, self._lift_button(), coach]

    def after_win(self) -> list[Button]:
        """Return a button that starts again, if there may be another solution to find."""
        found = self.context.session.found
        return (
            [Button("again", _("Find another"), self.context.restart)] if found and found.total != 1 else []
        )

    def tally(self) -> str:
        """Return how many pieces are wholly in the outline."""
        at_start = self._rules.start.groups[0]
        placed, count = (
            len(self._inside(self._state, self._state.groups[0] - at_start)),
            len(self._rules.everyone - at_start),
        )
        if self.context.game.won:  # It may stand anywhere.
            placed = len(self._state.groups[0] - at_start)
        return _("In: {placed} of {count}", placed=placed, count=count)

    def prompt(self) -> Message | None:
        """Return a tip on what to do next."""
        if self._presenter.inspection.alone or self._is_picking or self.is_holding:
            return super().prompt()
        if self._places is not None:
            return Message(
                _("+ and − move the shadow from place to place. I puts the piece there."), tip="shadow"
            )
        if self._is_on_table:
            return Message(_("The arrows turn the piece. Drag the piece itself to the outline."), tip="hand")
        return Message(
            _("Click a piece to pick it up and turn it, or drag it to the outline."), tip="pick up"
        )

    @property
    def lesson_name(self) -> str | None:
        """The lesson is given on whichever puzzle is built first."""
        return "building"

    def lesson(self) -> list[Step]:
        """Return the lesson for building."""
        return building_lesson(self.context)

    # Drawing

    def marks(self, view: View, advised: BuildMove | None) -> list[Array]:
        """Return the shared marks, the edges of the shadow and the arrows that turn."""
        presenter = self._presenter
        presenter.seen_from = view.angles
        drawn = super().marks(view, None if isinstance(advised, Bring | Rotate) else advised)
        if presenter.shadow is not None:
            drawn += self._edges(presenter.shadow, self._chosen, presenter.shadow_colour)
        if isinstance(advised, Bring) and (preview := self._preview(self._course(advised))) is not None:
            drawn += self._edges(preview, Group(advised.pieces), theme.ADVICE)
            box = enclosing(presenter.motion.boxes(preview)[presenter.motion.rows(Group(advised.pieces))])
            way = np.array(advised.axis.value)
            mouth = box.mean(axis=0) - way * np.ptp(box, axis=0) / 2
            drawn.append(marks.arrow(mouth - np.outer([1.7, 0.7], way), theme.ADVICE, guides.ARROWHEAD, 6))
        return drawn if self.is_holding else [*drawn, *self.turner.marks(view)]

    def tags(self, view: View) -> list[Tag]:
        """Return the shared labels, and the name of the arrow that is under the pointer."""
        return [*super().tags(view), *self.turner.tags(view)]

    def _edges(self, pose: Array, pieces: Group, colour: Colour) -> list[Array]:
        places = self._presenter.places(pose)
        return [self._presenter.drawing.outline(places, piece, colour, 2.5, 0.3) for piece in pieces]

    def _label(self, hand: Hand[Any]) -> str:
        if self._presenter.shadow is not None and self._presenter.shadow_colour == theme.WARNING:
            return _("Here it sticks out of the shape")
        if self._places is None or self._places.aimed is not None:
            return super()._label(hand)
        if self._places.is_over_work:
            return _("No room here. Let go to turn it")
        return super()._label(hand)

    @property
    def _outlined(self) -> int | None:
        """A carried piece is left plain, so that the only blue is its shadow."""
        return None if self.is_holding and self._presenter.shadow is not None else super()._outlined

    @property
    def _with_arrow(self) -> int | None:
        return None if self._is_on_table or self._is_packing else super()._with_arrow

    @property
    def _listed(self) -> Sequence[int]:
        return [piece for piece in self._pieces if piece != self._rules.goal.container]

    def _rail_lengths(self, piece: int) -> tuple[float, float]:
        return 0, 0

    # The hand

    @property
    def _can_lift_all(self) -> bool:
        middle = self._state.groups[0]
        return (len(middle) > 1 or self._rules.goal.container in middle) and not self.context.game.won

    def _is_container(self, hit: Hit | None) -> bool:
        container = self._rules.goal.container
        is_hit = hit is not None and hit.batch >= 0 and self._presenter.shown[hit.batch] == container
        return is_hit and container in self._state.groups[0] and not self._presenter.inspection.alone

    def _turn(self, name: str, way: int) -> None:
        was_aiming = self._places is not None
        self.turner.turn(name, way)
        if was_aiming:
            self._step_shadow(1)

    def _places_for(self, state: Layout, pieces: Group, first: Sequence[BuildMove] = ()) -> Places:
        hinted = self._advised.corner if self._advised and Group(self._advised.pieces) == pieces else None
        return Places(self._rules, state, pieces, self._is_packing, self._presenter.is_flat, first, hinted)

    def _aim_at(self, places: Places | None, index: int | None) -> None:
        """Put the shadow on one of `places`, or take it away."""
        presenter = self._presenter
        self._places = places
        presenter.shadow = None
        if places is not None:
            places.aimed = index
        if places is not None and index is not None:
            there = self._state._replace(placements=tuple(places.placements_at(index)))
            presenter.shadow_colour = (
                theme.CHOSEN if self._inside(there, self._chosen) == self._chosen else theme.WARNING
            )
            rows = presenter.motion.rows(self._chosen)
            presenter.shadow = presenter.motion.brought_in(self.context.motion.goal, rows, there.placements)

    def _step_shadow(self, way: int) -> None:
        """Show the shadow at the next place that the piece in the hand can reach, or at the one before."""
        places = self._places or self._places_for(self._state, self._chosen)
        if not places:
            self.context.say(_("There is no room for it this way round. Turn it, or take something out."))
            return
        first = places.index_of(self._advised.corner) if self._advised else None
        self.context.remark = None
        self._aim_at(places, (first or 0) if places.aimed is None else (places.aimed + way) % len(places))

    def _inside(self, state: Layout, pieces: Group) -> Group:
        return Group(
            piece for piece in pieces if self._presenter.outline.holds(self._rules.voxels(state, piece))
        )

    def _way_out(self, pieces: Group) -> Shift | None:
        return self._rules.way_out(self._state, pieces)

    # Moves

    def _take(self, hit: Hit) -> Hand[Any] | None:
        """A packed piece that is free is lifted straight out. One in a lock is pulled along its ways."""
        chosen = self._chosen
        if self._is_on_table:
            if is_lying(self.context.motion.pose)[hit.batch]:
                # It goes straight from the table to the pointer, and not by way of the hand.
                self._presenter.motion.chosen = None
            return self._carry(hit, chosen, None)
        is_loose = self._is_packing or chosen == self._state.groups[0]
        if is_loose and self._is_in_puzzle(hit.batch + 1) and (way_out := self._way_out(chosen)):
            return self._carry(hit, chosen, way_out)
        return super()._take(hit)

    def _lift_middle(self, hit: Hit) -> Hand[Any]:
        middle = self._state.groups[0]
        if self._hand and self._rules.goal.container in middle:
            return self._hand
        self._picked = middle
        self._attend(None)
        return self._carry(hit, middle, self._way_out(middle))

    def _carry(self, hit: Hit, pieces: Group, way_out: Shift | None) -> Hand[Any]:
        self._is_by_hand = True
        first = [way_out] if way_out else []
        state = self._rules.apply(self._state, way_out)[0] if way_out else self._state
        self._places = self._places_for(state, pieces, first)
        if way_out:
            self._places.stays_at(self._rules.extent(self._state, pieces)[0])
        return Carry(self.context, self._presenter, pieces, hit, self._places, first)

    def _lift_all(self) -> None:
        way_out = self._way_out(self._state.groups[0])
        assert way_out
        self._play(way_out)

    def _lift_button(self) -> Button:
        tip = _("Take up all that is joined, to turn it or to build another part.")
        return Button(
            "lift all", _("Lift all"), self._lift_all if self._can_lift_all else None, "export", tip=tip
        )

    def _slide(self, way: int, far: bool) -> None:
        if self._is_on_table:
            self._step_shadow(way)
        elif self._chosen == self._state.groups[0]:
            self._is_by_hand = False
            axis = self._axis(min(self._chosen))
            self._play(
                Shift(tuple(sorted(self._chosen)), axis if way > 0 else axis.opposite, None if far else 1)
            )
        else:
            super()._slide(way, far)

    def _insert(self) -> None:
        """Show the shadow, or put the piece in the hand where that is. Take out a piece that is in."""
        places = self._places
        if not self._is_on_table:
            if way_out := self._way_out(self._chosen):
                self._play(way_out)
            else:
                self.context.say(_("Other pieces hold it in. Slide it, or take those out first."))
        elif places is None or places.aimed is None:
            self._step_shadow(1)
        else:
            self._play(*cast(Sequence[Shift], places.moves_to(places.aimed)))

    def _course(self, move: BuildMove) -> Course:
        if isinstance(move, Rotate):
            return Course(move.pieces, Axis.PLUS_Z, None)
        return super()._course(cast(Shift, move))

    def _way_home(self, piece: int) -> Array | None:
        return None

    def _has_left(self, piece: int, before: Layout) -> bool:
        return False

    def _look_ahead(self) -> None:
        """A tick says only that a piece is in. Whether it is right would give the solution away."""
        self._settled = self._state.groups[0]

    @property
    def _tick_words(self) -> str:
        return _("put in")

    def _on_state_changed(self) -> None:
        """Whatever has just been turned or taken out, even by an undo, is in the hand."""
        before, state = self._last_state, self._state
        changed = [
            group
            for group in state.groups[1:]
            if group not in before.groups[1:]
            or state.placements[min(group) - 1] != before.placements[min(group) - 1]
        ]
        if len(changed) == 1 and self.selected not in changed[0]:
            self.selected = min(changed[0])
        if len(changed) > 1 or self.context.game.won:
            self.selected = None
        self._advised = None
        self._aim_at(None, None)
        super()._on_state_changed()

    def _toggle_coach(self) -> None:
        self.context.session.profile.change(coach=not self.coached)
        text = _("The coach will warn you at once when it cannot be finished.")
        self.context.remark = Message(text if self.coached else _("The coach is off."), icon="lesson")

    def _identify(self) -> None:
        """Have a finished shape compared with the problem's solutions."""
        self._counting.cancel()
        session = self.context.session
        if session.game.won:
            self._counting.start(
                session.identification(_COUNTING_SECONDS), session.note_found, 2 * _COUNTING_SECONDS
            )
