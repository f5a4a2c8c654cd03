"""The three steps of a jump: selecting a peg, choosing where it lands, and confirming that."""

import numpy as np

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.i18n import _
from burrwood.viewer.kinds.pegs.messages import hole_name
from burrwood.viewer.kinds.pegs.presenter import HEAD, PegPresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import MovePreviewed, PositionShown, Selected
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Message

_LIFT = np.array([0, 0, 0.35])  # Of the selected peg.


class PegSelection:
    """The peg that the player has taken, and the jump that awaits confirmation."""

    def __init__(self, context: PlayContext, presenter: PegPresenter, rules: PegSolitaire) -> None:
        self.peg: Hole | None = None
        self.pending: Jump | None = None
        self.is_in_hand = False  # Whether the peg is selected only because it can jump again.
        self._context = context
        self._presenter = presenter
        self._rules = rules
        context.events.listen(PositionShown, lambda _event: self._forget())

    @property
    def landings(self) -> list[Hole]:
        """The holes that the selected peg can jump into."""
        jumps = self._rules.jumps_from(self._context.game.state, self.peg) if self.peg else []
        return [jump.target for jump in jumps]

    def choose(self, hole: Hole) -> None:
        """Take the next step with `hole`: select its peg, propose the jump into it, or confirm that."""
        if self.pending and hole == self.pending.target:
            self.confirm()
        elif hole == self.peg and not self.pending and not self.is_in_hand:
            self.put_down()
        elif hole in self._context.game.state:
            self.select(hole)
        elif self.peg:
            self.propose(Jump(self.peg, hole))
        else:
            self._context.say(_("That hole is empty. Choose a peg first."))

    def select(self, peg: Hole) -> None:
        """Lift a peg over its own hole, and drop any pending jump."""
        self._forget()
        self.peg = peg
        self._hold_over(peg)
        if self.landings:
            self._context.events.emit(Selected())

    def put_down(self) -> None:
        """Put the selected peg back in its hole, if there is one."""
        if self.peg:
            self._forget()
            self._context.show_position()

    def cancel(self) -> None:
        """Go back by one step."""
        if self.pending:
            self.select(self.pending.source)
        else:
            self.put_down()

    def propose(self, jump: Jump, carried: bool = False) -> None:
        """Make a jump pending, or say why it is refused. A `carried` peg waits over the landing hole."""
        context = self._context
        _state, outcome = self._rules.apply(context.game.state, jump)
        if not outcome.accepted:
            self.select(jump.source)
            context.meet(outcome.obstacle)
            return
        self.pending = jump
        context.events.emit(MovePreviewed())
        if context.settings.confirm_jumps:
            self._hold_over(jump.target if carried else jump.source)
        else:
            self.confirm()

    def confirm(self) -> None:
        """Play the pending jump. Its peg stays in hand if it can jump again."""
        jump = self.pending
        if not jump:
            return
        self._context.act(jump)
        game = self._context.game
        if not game.won and self._rules.jumps_from(game.state, jump.target):
            self.select(jump.target)
            self.is_in_hand = True

    def pose_with_peg_at(self, place: Array) -> Array:
        """Return the pose at rest, but with the selected peg at `place`."""
        states = self._context.game.past
        pose = self._presenter.pose(states)
        if self.peg:
            pose[self._presenter.arrangement(states).standing[self.peg], :3] = place
        return pose

    def prompt(self) -> Message:
        """Return how to take the next step."""
        if self.pending:
            preview = self._context.messages.preview(self.pending)
            return Message(f"{preview} {_('Confirm, or cancel.')}", theme.CHOSEN)
        if not self.peg:
            text = _("Choose a peg that can jump over a neighbour into an empty hole.")
            return Message(text, tip="choose peg")
        hole = hole_name(self.peg)
        if self.is_in_hand:
            text = _("This peg can jump again. Choose a ringed hole, or another peg.")
            return Message(text, icon="chain", tip="go on jumping")
        if self.landings:
            return Message(_("Now choose a ringed hole for {hole} to land in.", hole=hole), tip="choose hole")
        text = _(
            "The peg at {hole} cannot jump: it needs a neighbour with an empty hole behind it.", hole=hole
        )
        return Message(text, theme.WARNING, "info")

    def marks(self, advised: Jump | None, is_losing: bool) -> list[Array]:
        """Return rings on the peg and its landing holes, and the arc of the pending or `advised` jump."""
        centre = self._presenter.centre
        drawn = [marks.ring(centre(self.peg), 0.72, theme.TEXT, 3)] if self.peg else []
        for hole in [self.pending.target] if self.pending else self.landings:
            drawn.append(marks.ring(centre(hole), 0.5, theme.CHOSEN, 5, hidden=0.6))
        if jump := self.pending or advised:
            colour = theme.ADVICE
            if self.pending:
                colour = theme.WARNING if is_losing else theme.CHOSEN
            drawn.append(marks.arrow(self._presenter.jump_arc(jump), colour, 0.5))
            drawn.append(marks.ring(centre(jump.over) + HEAD, 0.6, theme.WARNING, 3, hidden=1))
            drawn.append(marks.cross(centre(jump.over) + HEAD, 0.4, theme.WARNING, 3.5))
        return drawn

    def _hold_over(self, hole: Hole) -> None:
        self._context.show(self.pose_with_peg_at(self._presenter.centre(hole) + _LIFT))

    def _forget(self) -> None:
        self.peg = None
        self.pending = None
        self.is_in_hand = False
