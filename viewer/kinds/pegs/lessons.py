"""The lesson of peg solitaire. It teaches the solver's first jump, as many others lose at once."""

from collections.abc import Callable

from burrwood.engine.pegs.moves import Jump
from burrwood.models.events import Event, Moved
from burrwood.models.i18n import _
from burrwood.models.play.session import Session
from burrwood.viewer.kinds.pegs.messages import hole_name
from burrwood.viewer.kinds.pegs.presenter import HEAD, PegPresenter
from burrwood.viewer.kinds.pegs.selection import PegSelection
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import MovePreviewed, Selected
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme


def first_jump_steps(line: Callable[[], str]) -> list[Step]:
    """Return the steps of selecting a peg, checking its jump and making it. Each shows what `line` says."""

    def step(awaited: type[Event]) -> Step:
        # A jump that is dragged, or played by a hint, has no preview. It ends the lesson all the same.
        return Step(Event, line, lambda event: isinstance(event, awaited | Moved))

    return [step(awaited) for awaited in (Selected, MovePreviewed, Moved)]


def taught_jump(session: Session) -> Jump | None:
    """Return the jump that the lesson teaches, or None before the solver answers or after the first move."""
    solution = session.solution
    first = solution.moves[0] if solution and solution.moves and not session.game.can_undo else None
    return first if isinstance(first, Jump) else None


def lesson_marks(session: Session, presenter: PegPresenter, selection: PegSelection) -> list[Array]:
    """Return a ring on whatever the lesson asks the player to click next."""
    jump = taught_jump(session)
    if not jump or selection.pending:
        return []
    is_peg_chosen = selection.peg == jump.source
    place = presenter.centre(jump.target) if is_peg_chosen else presenter.centre(jump.source) + HEAD
    return [marks.ring(place, 0.72, theme.ADVICE, 4, hidden=1)]


def lesson_line(session: Session, selection: PegSelection) -> str:
    """Return what the lesson says at the step that `selection` has reached."""
    if selection.pending:
        return _("The crossed peg will be taken. Press Confirm jump, or Enter.")
    jump = taught_jump(session)
    if not jump:
        return _("Choose a peg that can jump over a neighbour into an empty hole.")
    if selection.peg == jump.source:
        hole = hole_name(jump.target)
        return _("Blue rings mark where it can land. Click {hole} to check the jump.", hole=hole)
    return _(
        "Click the ringed peg, at column {column}, row {row}. The arrows and Enter work too.",
        column=jump.source[0],
        row=jump.source[1],
    )
