"""The arguments and options that commands share."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import click

from burrwood.engine import BadMove, Game, limits
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, load
from burrwood.models.i18n import N_, _, languages, nearest_language, use_language
from burrwood.models.kinds.free.file import checked_play
from burrwood.models.kinds.modes import ModeOptions
from burrwood.models.kinds.registry import kind_of, mode_for, rules_in
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.saves import Save
from burrwood.viewer.cli import output
from burrwood.viewer.cli.output import DONE, NO
from burrwood.viewer.cli.progress import watched_budget
from burrwood.viewer.kinds.registry import messages_for
from burrwood.viewer.play.messages import Messages

Command = Callable[..., object]

_LEAST_SECONDS = 1.0  # for finding an assembly, and again for what follows, so that neither starves the other


class Position(NamedTuple):
    """A puzzle after the moves on the command line."""

    puzzle: Puzzle
    game: Game[object, object]
    messages: Messages
    played: output.Played

    @property
    def status(self) -> int:
        """The exit status: `NO` if any move was refused, and otherwise `DONE`."""
        return DONE if all(outcome.accepted for _move, outcome in self.played) else NO

    def warn_of_refusals(self) -> None:
        """Print a warning for each move that was refused."""
        for move, outcome in self.played:
            if not outcome.accepted:
                output.warn(output.outcome_line(self.messages, move, outcome))


def _choose_language(context: click.Context, _option: object, tag: str | None) -> None:
    if tag:
        if not nearest_language(tag):
            known = ", ".join(languages())
            raise PuzzleError(_('there is no language "{tag}"; choose from {known}', tag=tag, known=known))
        context.meta["language"] = nearest_language(tag)
        use_language(tag)


def _check_seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("", context, option)
    return seconds


def common(command: Command) -> Command:
    """Give a command the options that every command has: --lang and --help."""
    language = click.option(
        "--lang",
        callback=_choose_language,
        expose_value=False,
        is_eager=True,
        help=N_("The language: en or pt-BR."),
    )
    return language(click.help_option("-h", "--help", help=N_("Show this help."))(command))


json_flag = click.option("--json", "as_json", is_flag=True, help=N_("Print one JSON value."))
assemble_flag = click.option("--assemble", is_flag=True, help=N_("Start at +10 and put the puzzle together."))
build_flag = click.option("--build", is_flag=True, help=N_("Build it: find where each piece goes."))
empty_option = click.option(
    "--empty", metavar="HOLE", help=N_("Pegs: start with the board full but for this hole.")
)
finish_option = click.option("--finish", metavar="HOLE", help=N_("Pegs: the last peg must end in this hole."))
chains_flag = click.option(
    "--fewest-chains", is_flag=True, help=N_("Pegs: aim for the fewest runs of jumps by one peg.")
)
problem_option = click.option(
    "--problem", type=click.IntRange(1), metavar="N", help=N_("Which problem of a BurrTools file, from 1.")
)
solution_option = click.option(
    "--solution",
    type=click.IntRange(1),
    metavar="N",
    help=N_("Which solution of a problem, as analyse --list numbers them."),
)
seconds_option = click.option(
    "--seconds",
    type=float,
    callback=_check_seconds,
    default=limits.SEARCH_SECONDS,
    help=N_("Search this long at most."),
)


def _read_play(_context: click.Context, _option: object, text: str | None) -> float | None:
    return None if text is None else checked_play(text)


def turning_options(command: Command) -> Command:
    """Give a command --turns and --play."""
    turns = click.option("--turns", is_flag=True, help=N_("Let the pieces also make quarter turns."))
    play = click.option(
        "--play",
        metavar="P",
        callback=_read_play,
        help=N_("With turns, how much shorter a voxel counts, up to 0.3; 0 if not given."),
    )
    return turns(play(command))


def _split(puzzle: Puzzle, arguments: Sequence[str]) -> list[str]:
    """Moves may come several to an argument, as when a copied list is pasted in quotes."""
    split_moves = kind_of(puzzle.rules).split_moves
    return [move for text in arguments for move in (split_moves(text) if text.strip() else [text])]


def loading_budget(seconds: float) -> Budget:
    """Return the budget for finding the assembly of a problem, in a command that may search so long."""
    return watched_budget(max(seconds, _LEAST_SECONDS))


def puzzle_argument(command: Command) -> Command:
    """Give a command PUZZLE, --problem, --solution, --turns and --play, as one loaded `Puzzle`."""

    @functools.wraps(command)
    def run(
        *arguments: object,
        puzzle: str,
        problem: int | None,
        solution: int | None,
        turns: bool,
        play: float | None,
        **rest: object,
    ) -> object:
        seconds = click.get_current_context().params.get("seconds", limits.SEARCH_SECONDS)
        budget = loading_budget(seconds)
        loaded = load(puzzle, problem, solution, turns=turns, play=play, budget=budget)
        if loaded.origin and "seconds" in rest:  # The search for its assembly has had some of them.
            rest["seconds"] = min(seconds, max(budget.seconds_left, _LEAST_SECONDS))
        return command(*arguments, puzzle=loaded, **rest)

    return click.argument("puzzle")(problem_option(solution_option(turning_options(run))))


def after_moves(command: Command) -> Command:
    """Give a command the PUZZLE and MOVE arguments, as one `Position`."""

    @functools.wraps(command)
    def run(
        puzzle: Puzzle,
        moves: Sequence[str],
        assemble: bool,
        build: bool,
        empty: str | None,
        finish: str | None,
        saved: bool,
        **rest: object,
    ) -> object:
        mode = mode_for(puzzle, ModeOptions(assemble, empty, finish, build))
        rules = rules_in(puzzle, mode)
        is_question = click.get_current_context().info_name in ("hint", "solve")
        messages = messages_for(rules)
        if not kind_of(rules).can_start(rules) and (moves or not is_question):
            raise PuzzleError(messages.cannot_start())
        data_dir = DataDir(read_only=True)
        game = Save(data_dir, puzzle, mode, rules).game if saved else Game(rules)
        output.pass_on_notices(data_dir)
        try:
            played = [(move, game.play(move)) for move in _split(puzzle, moves)]
        except BadMove as error:
            raise PuzzleError(messages.bad_move(error)) from None
        return command(Position(puzzle, game, messages, played), **rest)

    saved = click.option("--saved", is_flag=True, help=N_("Start from the saved game."))
    for decorate in (
        common,
        json_flag,
        saved,
        finish_option,
        empty_option,
        build_flag,
        assemble_flag,
        click.argument("moves", nargs=-1),
    ):
        decorate(run)
    return puzzle_argument(run)
