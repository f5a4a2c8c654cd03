"""The game in the terminal, with one move on each line.

It prints plain lines and never redraws, which suits screen readers.
"""

import difflib
import sys
import textwrap
from collections.abc import Callable
from typing import NamedTuple

import click

from burrwood.engine import BadMove, limits
from burrwood.engine.rules import tidy
from burrwood.models import Puzzle, PuzzleError, catalogue, load
from burrwood.models.api.solving import solve
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import ASSEMBLE, BUILD, STANDARD
from burrwood.models.kinds.registry import rules_in, solver_for
from burrwood.models.play.hints import HintLadder, HintStep
from burrwood.models.play.session import Session
from burrwood.viewer.cli import output
from burrwood.viewer.cli.progress import watched_budget
from burrwood.viewer.kinds.registry import messages_for, view_of

_OPENING_SECONDS = 3.0  # Par is not worth a longer wait before the first move.


class _Command(NamedTuple):
    run: Callable[[], None]
    meaning: str


def assembly_problem(puzzle: Puzzle) -> str | None:
    """Return why a puzzle cannot be put together, or None if assembly can be offered.

    Raises `PuzzleError` for a kind of puzzle that has no assembly.
    """
    rules = rules_in(puzzle, ASSEMBLE)
    solution = solver_for(rules).solve(rules.start, watched_budget(_OPENING_SECONDS))
    return messages_for(rules).no_assembly(solution.proof) if solution.status == "unsolvable" else None


def read_line(prompt: str) -> str | None:
    """Return the next line that the player types, or None at the end of the input."""
    if not sys.stdin:
        return None
    if sys.stdin.isatty():
        click.echo(prompt, nl=False, err=True)
    return sys.stdin.readline(limits.FILE_BYTES) or None


def choose_puzzle() -> Puzzle | None:
    """List the catalogue and return the puzzle that the player picks, or None if they quit."""
    for number, puzzle_id in enumerate(catalogue.IDS, 1):
        if puzzle_id not in catalogue.RETIRED:
            click.echo(f"{number:>3}  {puzzle_id:<24} {catalogue.title(catalogue.load(puzzle_id))}")
    click.echo(_("Which puzzle? Type its number, its id or the path of a file."))
    numbered = {str(number): puzzle_id for number, puzzle_id in enumerate(catalogue.IDS, 1)}
    while (line := read_line("> ")) and tidy(line) not in ("quit", _("quit")):
        try:
            if line.strip():
                return load(numbered.get(line.strip(), line.strip()))
        except PuzzleError as error:
            output.warn(str(error))
    return None


class TerminalGame:
    """Plays `session` from standard input. `played` collects each action with its outcome.

    With `to_stderr` the game is printed on standard error, which leaves standard output for JSON.
    """

    def __init__(self, session: Session, to_stderr: bool = False) -> None:
        self.played: output.Played = []
        self._to_stderr = to_stderr
        # Each is understood in English and in the player's language.
        self._commands: dict[str, _Command] = {
            N_("undo"): _Command(lambda: self._act("undo"), _("take back one action")),
            N_("redo"): _Command(lambda: self._act("redo"), _("play it again")),
            N_("restart"): _Command(lambda: self._act("restart"), _("go back to the start")),
            N_("bookmark"): _Command(lambda: self._act("bookmark"), _("remember this position")),
            N_("return"): _Command(lambda: self._act("return"), _("go back to the bookmark")),
            N_("hint"): _Command(self._hint, _("a nudge; ask again for the move, and again to play it")),
            N_("solve"): _Command(self._solve, _("list the moves that win from here")),
            N_("moves"): _Command(self._list_moves, _("list the moves that are possible now")),
            N_("show"): _Command(self._show, _("draw the puzzle")),
            N_("assemble"): _Command(self._switch, _("switch between assembly and disassembly")),
            N_("build"): _Command(
                self._build, _("switch between building from loose pieces and disassembly")
            ),
            N_("help"): _Command(self._help, _("the rules and these commands")),
            N_("quit"): _Command(self._warn_unsaved, _("leave; the game is saved")),
        }
        self._open(session)

    def run(self) -> None:
        """Read and obey lines until the player quits or the input ends."""
        names = {spelling: name for name in self._commands for spelling in (name, _(name))}
        names |= {"?": "help", "h": "hint", "u": "undo", "q": "quit", "exit": "quit"}
        data_dir = self.session.profile.data_dir
        was_asked = False
        while line := read_line("> "):
            command = names.get(tidy(line))
            if command == "quit" and (was_asked or data_dir.save_unsaved()):
                break
            was_asked = command == "quit"
            words = line.split(maxsplit=1)
            if command:
                self._commands[command].run()
            elif len(words) == 2 and tidy(words[0]) in ("check", _("check")):
                self._check(words[1].strip())
            elif line.strip():
                self._act_on_line(line.strip())
            data_dir.save_unsaved()
            output.pass_on_notices(data_dir)
        data_dir.save_unsaved()

    def _warn_unsaved(self) -> None:
        cause = self.session.profile.data_dir.trouble
        output.warn(
            _("the game is not saved ({cause}); make room first, or quit again to lose it", cause=cause)
        )

    def _open(self, session: Session) -> None:
        self.session = session
        self.messages = messages_for(session.rules)
        self._ladder = HintLadder(session)
        output.pass_on_notices(session.profile.data_dir)
        session.solution = session.solve_from_start(watched_budget(_OPENING_SECONDS))
        self._say(f"{catalogue.title(session.puzzle)}. {self.messages.goal()}")
        if session.puzzle.comment:
            self._say(session.puzzle.comment)
        if session.solution.status == "unsolvable":
            self._say(self.messages.lost_from_start(session.solution.proof))
        elif session.par is not None:
            self._say(_("Par is {par}.", par=session.par))
        self._say(f"{self.messages.notation()} " + _('Type "help" for more.'))
        if session.game.can_undo:
            self._say(_('Your saved game goes on. Type "restart" to begin again.'))
        self._report()

    def _say(self, text: str) -> None:
        click.echo(text, err=self._to_stderr)

    def _report(self) -> None:
        game = self.session.game
        self._say(self.messages.position(game.state))
        self._say(_("Moves: {count}", count=game.score))
        if game.won:
            if self.session.mode == BUILD:
                self.session.note_found(self.session.identification(_OPENING_SECONDS)(watched_budget()))
            self._say(f"{self.messages.victory()} {self.messages.verdict(self.session)}")
        elif game.stuck:
            self._say(self.messages.stuck(game.state))

    def _act_on_line(self, line: str) -> None:
        """Play a move, or a pasted list of moves up to the first that is refused."""
        try:
            moves = [self.session.rules.parse(text) for text in self.session.kind.split_moves(line)]
        except BadMove:
            moves = []
        if len(moves) < 2:
            self._act(line.rstrip(",;.") if moves else line)
            return
        for move in moves:
            outcome = self.session.act(move)
            self.played.append((str(move), outcome))
            self._say(output.outcome_line(self.messages, str(move), outcome))
            if not outcome.accepted:
                break
        self._report()

    def _act(self, action: str, times: int = 1) -> None:
        try:
            outcomes = [self.session.act(action) for _time in range(times)]
        except BadMove as error:
            near = difflib.get_close_matches(tidy(action[:40]), [_(name) for name in self._commands], n=1)
            self._say(
                _('Did you mean "{command}"?', command=near[0]) if near else self.messages.bad_move(error)
            )
            return
        self.played += [(action, outcome) for outcome in outcomes]
        shown = _(action) if action in self._commands else action
        self._say(output.outcome_line(self.messages, shown, outcomes[-1]))
        if outcomes[-1].accepted and action != "bookmark":
            self._report()

    def _check(self, text: str) -> None:
        session = self.session
        try:
            move = session.rules.parse(text)
        except BadMove as error:
            self._say(self.messages.bad_move(error))
            return
        obstacle = session.rules.apply(session.game.state, move)[1].obstacle
        self._say(self.messages.obstacle(obstacle) if obstacle else self.messages.preview(move))

    def _hint(self) -> None:
        ladder = self._ladder
        ladder.ask()
        hint = ladder.hint
        if hint is None or ladder.needs_search:
            hint = ladder.search()(watched_budget(limits.SEARCH_SECONDS))
        ladder.answer(hint)
        if ladder.step is not HintStep.PLAY:
            self._say(self.messages.advice(hint, whole=ladder.step is HintStep.TELL))
            if ladder.next_step is HintStep.TELL:
                self._say(_('Type "hint" again for the move.'))
            elif ladder.next_step is HintStep.PLAY:
                self._say(_('Type "hint" again to play it.'))
        elif hint.status == "undo":
            self._act("undo", hint.undo)
        else:
            self._act(str(hint.move))

    def _solve(self) -> None:
        solution = solve(self.session.game, watched_budget(limits.SEARCH_SECONDS)).details
        if solution.status == "solved":
            self.session.note_shown()
            self._say(" ".join(map(str, solution.moves)) or _("The puzzle is solved."))
        else:
            self._say(self.messages.no_solution(solution.proof))

    def _list_moves(self) -> None:
        game = self.session.game
        self._say(" ".join(map(str, game.legal_moves)) or _("Nothing can move."))

    def _show(self) -> None:
        self._say(self.messages.picture())

    def _switch(self) -> None:
        session = self.session
        mode = STANDARD if session.mode == ASSEMBLE else ASSEMBLE
        try:
            problem = assembly_problem(session.puzzle) if mode == ASSEMBLE else None
        except PuzzleError as error:
            problem = str(error)
        if problem:
            self._say(problem)
            return
        if session.would_restart(mode):
            self._say(_('Switching restarts the puzzle. Type "yes" to go ahead.'))
            if tidy(read_line("> ") or "") not in ("y", "yes", _("yes"), _("yes")[0]):
                self._say(_("The game goes on as it was."))
                return
        self._open(session.switched(mode))

    def _build(self) -> None:
        try:
            self._open(self.session.switched(BUILD) if self.session.mode != BUILD else self._taking_apart())
        except PuzzleError as error:
            self._say(str(error))

    def _taking_apart(self) -> Session:
        return Session(self.session.profile, self.session.puzzle, STANDARD)

    def _help(self) -> None:
        for heading, text in view_of(self.session.rules).rules_page.sections:
            self._say(textwrap.fill(f"{_(heading)}: {_(text)}", 80))
        self._say(self.messages.notation())
        self._say(_('Put "check" before a move to see what it would do.'))
        for name, (_run, meaning) in self._commands.items():
            self._say(f"  {_(name):<12}{meaning}")
