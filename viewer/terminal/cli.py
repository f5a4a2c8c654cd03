"""The `burrwood` command. docs/command-line.md is its manual."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from burrwood.models import Puzzle, PuzzleError, catalogue, load
from burrwood.models.kinds import ASSEMBLE, STANDARD, rules_in, solver_for
from burrwood.models.language import _, later, use_language
from burrwood.models.storage.home import Home
from burrwood.models.storage.settings import load_settings
from burrwood.viewer.kinds import wording_for
from burrwood.viewer.session import Player, Session
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    Position,
    after_moves,
    assemble_flag,
    common,
    empty_option,
    json_flag,
    mode_of,
    seconds_option,
)
from burrwood.viewer.terminal.game import TerminalGame, assembly_problem, choose_puzzle
from burrwood.viewer.terminal.output import BAD_INPUT, DONE, GAVE_UP, NO, answer
from burrwood.viewer.wording import no_solution

_STATUS = {"unsolvable": NO, "unknown": GAVE_UP}
_FACTS = {
    "level": later("Level"),
    "par": later("Par"),
    "assembly_par": later("Assembly par"),
    "holds_together": later("Holds together"),
    "key_piece": later("Key piece"),
    "holes": later("Holes"),
    "pegs": later("Pegs"),
    "winnable": later("Can be won"),
    "winning_jumps": later("Winning jumps"),
}


@click.group(
    cls=usage.Group,
    invoke_without_command=True,
    help=later("Wooden puzzles in 3D. With no command, open the game."),
)
@click.version_option(package_name="burrwood", help=later("Show the version."))
@common
@click.pass_context
def burrwood(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(play)


@burrwood.command(help=later("Play a puzzle, given by its id or its path."))
@click.argument("puzzle", required=False)
@assemble_flag
@empty_option
@click.option("--text", is_flag=True, help=later("Play in the terminal, a move a line."))
@json_flag
@common
@click.pass_context
def play(
    context: click.Context, puzzle: str | None, assemble: bool, empty: str | None, text: bool, as_json: bool
) -> None:
    player = Player(Home(), context.meta.get("language"))

    def begin(chosen: Puzzle) -> Session:
        mode = mode_of(chosen, assemble, empty)
        if mode == ASSEMBLE and (problem := assembly_problem(chosen)):
            player.home.notices.append(problem)
            mode = STANDARD
        return Session(player, chosen, mode)

    if as_json and not puzzle:
        raise click.MissingParameter(param_hint="PUZZLE")
    session = begin(player.progress.load(puzzle)) if puzzle else None
    if not (text or as_json):
        from burrwood.viewer.drawing.context import NoGraphics

        try:
            from burrwood.viewer.drawing.launch import play_in_window

            play_in_window(player, session)
        except NoGraphics as problem:
            output.warn(f"{problem} " + _("The game goes on in the terminal."))
        else:
            return
    if session is None and (chosen := choose_puzzle()):
        session = begin(chosen)
    if session:
        game = TerminalGame(session, to_stderr=as_json)
        game.run()
        if as_json:
            answer(True, output.replay_data(game.session.game, game.session.words, game.played), "")


@burrwood.command("list", help=later("List the puzzles that come with the game."))
@json_flag
@common
def list_puzzles(as_json: bool) -> None:
    puzzles = [load(puzzle_id) for puzzle_id in catalogue.IDS]
    lines = (f"{each.id:<16}{catalogue.title(each):<26}{wording_for(each.rules).size()}" for each in puzzles)
    answer(
        as_json, [{"id": each.id, "kind": each.kind, "name": each.name} for each in puzzles], "\n".join(lines)
    )


@burrwood.command(help=later("Describe a puzzle."))
@click.argument("puzzle")
@json_flag
@common
def show(puzzle: str, as_json: bool) -> None:
    loaded = load(puzzle)
    words = wording_for(loaded.rules)
    text = f"{catalogue.title(loaded)}: {words.size()}. {words.goal()}\n{words.picture()}"
    answer(as_json, {"kind": loaded.kind, "name": loaded.name} | words.puzzle_data(), text)


@burrwood.command(help=later("Play moves and say what happened."))
@after_moves
def replay(position: Position, as_json: bool) -> int:
    _puzzle, game, words, played = position
    lines = [*(output.outcome_line(words, *each) for each in played), words.position(game.state)]
    if game.won or game.stuck:
        lines.append(f"{words.victory()} {words.tally(game.score)}" if game.won else words.stuck(game.state))
    answer(as_json, output.replay_data(game, words, played), "\n".join(lines))
    return position.status


@burrwood.command(help=later("Give the next move toward a win."))
@seconds_option
@after_moves
def hint(position: Position, as_json: bool, seconds: float) -> int:
    position.warn_of_refusals()
    game, words = position.game, position.words
    found = solver_for(game.rules).hint(game.states, output.watched_budget(seconds))
    move = None if found.move is None else str(found.move)
    data = {"status": found.status, "move": move, "undo": found.undo, **words.hint_data(found)}
    data |= {"exact": found.exact and found.status != "unknown", "proof": found.proof and found.proof.value}
    answer(as_json, data, f"{move}  {words.advice(found)}" if move else words.advice(found))
    return _STATUS.get(found.status, position.status)


@burrwood.command(help=later("List moves that win."))
@seconds_option
@after_moves
def solve(position: Position, as_json: bool, seconds: float) -> int:
    position.warn_of_refusals()
    game = position.game
    found = solver_for(game.rules).solve(game.state, output.watched_budget(seconds))
    moves = [str(move) for move in found.moves]
    if found.status == "solved":
        length = _("No solution is shorter.") if found.optimal else _("A shorter solution may exist.")
        text = f"{' '.join(moves)}\n{position.words.tally(len(moves))} {length}".lstrip()
    else:
        text = no_solution(found.proof)
    data = {"status": found.status, "moves": moves, "optimal": found.optimal}
    answer(as_json, data | {"proof": found.proof and found.proof.value}, text)
    return _STATUS.get(found.status, position.status)


@burrwood.command(help=later("Give a puzzle's level and par, or whether a board can be won."))
@click.argument("puzzle")
@empty_option
@seconds_option
@json_flag
@common
def analyse(puzzle: str, empty: str | None, seconds: float, as_json: bool) -> int:
    loaded = load(puzzle)
    facts: Any = solver_for(rules_in(loaded, mode_of(loaded, False, empty))).analyse(
        output.watched_budget(seconds)
    )
    unknown = facts.get("unknown", ())

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        text = " ".join(value) if isinstance(value, list) else str(value)
        return _("none") if value is None or not text else text

    lines = [
        f"{_(_FACTS[key])}: {_('unknown') if key in unknown else shown(facts[key])}"
        for key in _FACTS
        if key in facts
    ]
    answer(as_json, facts, "\n".join(lines))
    return GAVE_UP if unknown else DONE


@burrwood.command(help=later("Draw a position, with no need of a display."))
@click.option(
    "-o", "--output", "path", required=True, type=Path, help=later("A .png, or a .gif of the moves.")
)
@click.option("--size", default="1280x800", help=later("Width x height in pixels; 1280x800 if not given."))
@click.option("--turn", type=float, help=later("The camera's bearing in degrees; 0 is the front."))
@click.option("--tilt", type=float, help=later("The camera's height in degrees; 90 is the top."))
@click.option("--zoom", type=float, default=1.0, help=later("From 0.4 to 3."))
@click.option("--alone", type=int, metavar="PIECE", help=later("Show only this piece."))
@click.option("--glass", type=int, metavar="PIECE", help=later("Turn the other pieces to glass."))
@click.option("--grid", is_flag=True, help=later("Draw the voxel grid."))
@click.option("--explode", type=float, help=later("Draw the pieces apart, from 0 to 1."))
@click.option(
    "--cut", metavar="z=3", help=later("Keep this many layers along an axis; z=-3 keeps the top three.")
)
@after_moves
def render(position: Position, as_json: bool, path: Path, **options: Any) -> int:
    from burrwood.viewer.drawing.context import NoGraphics
    from burrwood.viewer.drawing.launch import render_to_file

    position.warn_of_refusals()
    try:
        frames = render_to_file(position.game, path, **options)
    except NoGraphics as problem:
        raise PuzzleError(str(problem)) from None
    answer(as_json, {"file": str(path), "frames": frames}, _("Wrote {path}", path=path))
    return position.status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")  # a console that lacks a letter is no reason to stop
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and idle threads spin
    use_language(load_settings(Home(read_only=True)).language)
    try:
        return burrwood.main(arguments, "burrwood", standalone_mode=False) or DONE
    except click.UsageError as error:
        output.warn(usage.problem(error))
    except PuzzleError as error:
        output.warn(str(error))
    except click.Abort:
        return 130  # as shells report Ctrl+C
    return BAD_INPUT
