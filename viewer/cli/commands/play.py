"""The `burrwood play` command."""

import click

from burrwood.models import Puzzle
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD, ModeOptions
from burrwood.models.kinds.registry import first_mode, mode_for
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    assemble_flag,
    build_flag,
    common,
    empty_option,
    finish_option,
    json_flag,
    problem_option,
    solution_option,
    turning_options,
)
from burrwood.viewer.cli.output import answer
from burrwood.viewer.cli.progress import watched_budget
from burrwood.viewer.cli.text_game import TerminalGame, assembly_problem, choose_puzzle


@usage.command("play", help=N_("Play a puzzle, given by its id or its path."))
@click.argument("puzzle", required=False)
@problem_option
@solution_option
@turning_options
@assemble_flag
@build_flag
@empty_option
@finish_option
@click.option("--text", is_flag=True, help=N_("Play in the terminal, a move a line."))
@json_flag
@common
@click.pass_context
def command(
    context: click.Context,
    puzzle: str | None,
    problem: int | None,
    solution: int | None,
    turns: bool,
    play: float | None,
    assemble: bool,
    build: bool,
    empty: str | None,
    finish: str | None,
    text: bool,
    as_json: bool,
) -> None:
    """Play in the window, or in the terminal if that is asked for or there is no window to be had."""
    profile = Profile(DataDir(), context.meta.get("language"))

    def begin(chosen: Puzzle) -> Session:
        mode = mode_for(chosen, ModeOptions(assemble, empty, finish, build))
        if mode == STANDARD and solution is None:
            mode = first_mode(chosen)
        if mode == ASSEMBLE and (reason := assembly_problem(chosen)):
            profile.data_dir.notices.append(reason)
            mode = STANDARD
        return Session(profile, chosen, mode)

    if as_json and not puzzle:
        raise click.MissingParameter(param_hint="PUZZLE")
    session = (
        begin(
            profile.shelf.open_source(puzzle, problem, solution)
            .with_turns(turns, play)
            .load(watched_budget())
        )
        if puzzle
        else None
    )
    if not (text or as_json):
        from burrwood.viewer.gl.context import NoGraphics

        try:
            from burrwood.viewer.gl.launch import play_in_window

            play_in_window(profile, session)
        except NoGraphics as missing:
            output.warn(f"{missing} " + _("The game goes on in the terminal."))
        else:
            return
    if session is None and (chosen := choose_puzzle()):
        session = begin(chosen)
    if session:
        game = TerminalGame(session, to_stderr=as_json)
        game.run()
        if as_json:
            answer(True, output.replay_data(game.session.game, game.messages, game.played), "")
