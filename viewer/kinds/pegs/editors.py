"""Choosing another start or goal on the board itself. Each ends by switching the game to another mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.rules import Pegs, PegSolitaire
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Solution
from burrwood.models.i18n import N_, _, _n
from burrwood.models.kinds.pegs.table_file import load_table
from burrwood.viewer.kinds.pegs.messages import hole_name
from burrwood.viewer.kinds.pegs.presenter import HEAD, PegPresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_VERDICT_SECONDS = 10.0
_VERDICTS = {
    None: (N_("{pegs}: checking…"), theme.TEXT, "edit"),
    "solved": (N_("{pegs}: this can be won."), theme.CHOSEN, "check"),
    "unsolvable": (N_("{pegs}: this cannot be won."), theme.WARNING, "blocked"),
    "unknown": (N_("{pegs}: too hard to tell in time."), theme.TEXT, "info"),
}


class Editor(ABC):
    """Takes over the clicks on the board until it is closed."""

    def __init__(
        self,
        context: PlayContext,
        presenter: PegPresenter,
        rules: PegSolitaire,
        play: Callable[[PegSolitaire], None],
    ) -> None:
        """`rules` is the game to begin from, and `play` is called with the game that the player chooses."""
        self._context = context
        self._presenter = presenter
        self._rules = rules
        self._play = play

    @abstractmethod
    def choose(self, hole: Hole) -> None:
        """Handle a click on a hole."""

    @abstractmethod
    def prompt(self) -> Message:
        """Return what to do, and what is known of the choice so far."""

    @abstractmethod
    def marks(self) -> list[Array]:
        """Return what to draw over the wood."""

    def buttons(self, cancel: Button) -> list[Button]:
        """Return the editor's buttons, with `cancel` among them."""
        return [cancel]

    def commands(self) -> dict[str, Action]:
        """Return the editor's own commands."""
        return {}

    def close(self) -> None:
        """Put back whatever the editor changed in the picture."""
        return


class VacancyChooser(Editor):
    """Chooses the one hole that starts empty. Holes that a quick proof rules out are crossed."""

    def __init__(
        self,
        context: PlayContext,
        presenter: PegPresenter,
        rules: PegSolitaire,
        play: Callable[[PegSolitaire], None],
    ) -> None:
        super().__init__(context, presenter, rules, play)
        solver = PegSolver(rules, load_table)
        proofs = {hole: solver.ruled_out(rules.holes - {hole}) for hole in rules.holes}
        self._proofs = {hole: proof for hole, proof in proofs.items() if proof}
        self._refusal = ""

    def choose(self, hole: Hole) -> None:
        """Start with `hole` empty, or say why that cannot be won."""
        if hole in self._proofs:
            text = _("With {hole} empty, this board cannot be won.", hole=hole_name(hole))
            self._refusal = text + self._context.messages.why_lost(self._proofs[hole])
        else:
            self._play(self._rules.with_vacancy(hole))

    def prompt(self) -> Message:
        """Return the instruction, or why the last hole that was clicked will not do."""
        if self._refusal:
            return Message(self._refusal, theme.WARNING, "info")
        crossed = " " + _("A crossed start cannot be won.") if self._proofs else ""
        return Message(_("Choose the hole that starts empty.") + crossed)

    def marks(self) -> list[Array]:
        """Return a cross over each hole that will not do."""
        centre = self._presenter.centre
        return [marks.cross(centre(hole) + 1.6 * HEAD, 0.24, theme.WARNING, 3) for hole in self._proofs]


class PositionEditor(Editor):
    """Sets up the pegs and the goal, and says after every change whether the game can be won.

    It shows a peg for every hole, of which those that are out are hidden under the board. It takes
    over the context's background searches, which the caller asks for again after closing it.
    """

    def __init__(
        self,
        context: PlayContext,
        presenter: PegPresenter,
        rules: PegSolitaire,
        play: Callable[[PegSolitaire], None],
    ) -> None:
        super().__init__(context, presenter, rules, play)
        self.edits_goal = False
        """Whether a click marks the goal, or else puts a peg in or takes it out."""

        self._verdict: Solution[object] | None = None
        self._possible_finishes: list[Hole] = []
        self._update(rules)

    @property
    def edited(self) -> Pegs:
        """The holes that are filled in the layer that clicks change: the pegs, or the goal."""
        return (self._rules.finish or frozenset()) if self.edits_goal else self._rules.start

    def choose(self, hole: Hole) -> None:
        """Fill `hole` if it is empty, and otherwise empty it."""
        self.paint(hole, hole not in self.edited)

    def paint(self, hole: Hole, is_filled: bool) -> None:
        """Fill or empty `hole`, whichever it was."""
        if is_filled != (hole in self.edited):
            self._set(self.edited ^ {hole})

    def prompt(self) -> Message:
        """Return the verdict on the position, and what a click does."""
        if self.edits_goal:
            task = _("Click the hole where the last peg must end, or several holes for a pattern to leave.")
        else:
            task = _("Click or drag over the holes to put pegs in and take them out.")
        if not self._rules.start:
            return Message(task, icon="edit")
        verdict, colour, icon = _VERDICTS[self._verdict.status if self._verdict else None]
        pegs = _n("{count} peg", "{count} pegs", len(self._rules.start))
        return Message(f"{_(verdict, pegs=pegs)} {task}", colour, icon)

    def marks(self) -> list[Array]:
        """Return a ring on each hole where the colour classes let a last peg end, until a goal is marked."""
        if not self.edits_goal or self._rules.finish:
            return []
        centre = self._presenter.centre
        tops = [centre(hole) + 1.6 * HEAD * (hole in self._rules.start) for hole in self._possible_finishes]
        return [marks.with_halo(marks.ring(top, 0.3, theme.CHOSEN, 4, hidden=1)) for top in tops]

    def buttons(self, cancel: Button) -> list[Button]:
        """Return the buttons to change layer, to clear or fill it, to cancel and to play."""
        label, icon = (_("Pegs"), "edit") if self.edits_goal else (_("Goal"), "flag")
        if self.edited or self.edits_goal:
            clear = Button("clear", _("Clear"), (lambda: self._set(frozenset())) if self.edited else None)
        else:
            clear = Button("clear", _("Fill"), lambda: self._set(self._rules.holes))
        play = Button("play position", _("Play"), self.commands().get("play position"), "play", primary=True)
        return [Button("layer", label, self._switch_layer, icon), clear, cancel, play]

    def commands(self) -> dict[str, Action]:
        """Return the commands to change layer and, unless the board is empty, to play."""
        commands: dict[str, Action] = {"layer": self._switch_layer}
        if self._rules.start:
            commands["play position"] = lambda: self._play(self._rules)
        return commands

    def close(self) -> None:
        """Show the game's own pegs and goal again."""
        context = self._context
        context.background.cancel()
        self._presenter.show_goal(None)
        context.motion.jump(self._presenter.pose(context.game.past))

    def _switch_layer(self) -> None:
        self.edits_goal = not self.edits_goal

    def _set(self, holes: Pegs) -> None:
        rules = self._rules
        self._update(rules.with_finish(holes or None) if self.edits_goal else rules.with_start(holes))

    def _update(self, rules: PegSolitaire) -> None:
        self._rules = rules
        self._verdict = None
        self._presenter.show_goal(rules.finish or frozenset())
        self._context.motion.jump(self._presenter.set_up_pose(rules.start))
        self._context.background.cancel()
        solver = PegSolver(rules, load_table)
        self._possible_finishes = solver.possible_last_holes(rules.start)
        if rules.start:
            self._context.background.start(
                lambda budget: solver.solve(rules.start, budget),
                lambda verdict: setattr(self, "_verdict", verdict),
                _VERDICT_SECONDS,
            )
