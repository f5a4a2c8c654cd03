"""Leaving a peg game for another start or goal on the same board, by way of an editor."""

from functools import partial

from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.events import StateChanged
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.pegs.modes import mode_between
from burrwood.viewer.kinds.pegs.chain_score import prove_fewest_chains
from burrwood.viewer.kinds.pegs.editors import Editor, PositionEditor, VacancyChooser
from burrwood.viewer.kinds.pegs.presenter import PegPresenter
from burrwood.viewer.kinds.pegs.selection import PegSelection
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button


class OtherGames:
    """Opens and closes the editors, and switches to the game that one of them chooses."""

    def __init__(
        self, context: PlayContext, presenter: PegPresenter, rules: PegSolitaire, selection: PegSelection
    ) -> None:
        assert isinstance(context.session.puzzle.rules, PegSolitaire)
        self.editor: Editor | None = None
        self._context = context
        self._presenter = presenter
        self._rules = rules
        self._puzzle_rules = context.session.puzzle.rules
        self._selection = selection
        context.events.listen(StateChanged, lambda _event: self.close_editor())

    def commands(self) -> dict[str, Action]:
        """Return the commands that open an editor, and those of the one that is open."""
        commands: dict[str, Action] = {
            "goal": partial(self._edit, goal=True),
            "set up": partial(self._edit, goal=False),
        }
        if len(self._rules.holes - self._rules.start) == 1:
            commands["vacancy"] = self._choose_vacancy
        return commands | (self.editor.commands() if self.editor else {})

    def menu_rows(self) -> list[Button]:
        """Return the menu's rows for other starts and goals."""
        run = self.commands()
        rows = [Button("vacancy", _("Empty hole"), run["vacancy"], "new")] if "vacancy" in run else []
        rows.append(Button("goal", _("Goal"), run["goal"], "flag"))
        rows.append(Button("set up", _("Set up a position"), run["set up"], "edit"))
        rows = [row._replace(is_rare=True) for row in rows]
        if self._context.session.mode != STANDARD:
            back = partial(self._play, self._puzzle_rules)
            rows.append(Button("usual game", _("Back to the usual game"), back, "home"))
        return rows

    def close_editor(self) -> None:
        """Close the editor, if one is open, and ask again for the searches that it cancelled."""
        editor, self.editor = self.editor, None
        if editor:
            editor.close()
        if isinstance(editor, PositionEditor):
            session = self._context.session
            if session.solution is None:
                self._context.background.start(
                    session.solve_from_start, partial(setattr, session, "solution")
                )
            prove_fewest_chains(self._context, self._rules)

    def _clear_the_board(self) -> None:
        self._context.meet(None)
        self.close_editor()
        self._selection.put_down()

    def _choose_vacancy(self) -> None:
        was_choosing = isinstance(self.editor, VacancyChooser)
        self._clear_the_board()
        if not was_choosing:
            self.editor = VacancyChooser(self._context, self._presenter, self._rules, self._play)

    def _edit(self, goal: bool) -> None:
        """Open the position editor: for a goal on the game's start, and otherwise on its present pegs."""
        editor = self.editor
        if not isinstance(editor, PositionEditor):
            self._clear_the_board()
            self._context.events.emit(PositionShown())  # This ends any hint or playback.
            rules = self._rules if goal else self._rules.with_start(self._context.game.state)
            editor = self.editor = PositionEditor(self._context, self._presenter, rules, self._play)
        editor.edits_goal = goal

    def _play(self, rules: PegSolitaire) -> None:
        """Close the editor and go to the game with these rules, which may be the present one."""
        self.close_editor()
        mode = mode_between(self._puzzle_rules, rules)
        if mode != self._context.session.mode:
            self._context.switch(mode)
        elif self._context.game.can_undo:
            self._context.restart()
