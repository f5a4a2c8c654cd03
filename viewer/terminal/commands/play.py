"""`burrwood play`."""

import click

from burrwood.models import Puzzle
from burrwood.models.kinds import ASSEMBLE, STANDARD
from burrwood.models.language import _, later
from burrwood.models.storage.home import Home
from burrwood.viewer.session import Player, Session
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    assemble_flag,
    common,
    empty_option,
    json_flag,
    mode_of,
    problem_option,
)
from burrwood.viewer.terminal.game import TerminalGame, assembly_problem, choose_puzzle
from burrwood.viewer.terminal.output import answer


@usage.command("play", help=later("Play a puzzle, given by its id or its path."))
@click.argument("puzzle", required=False)
@problem_option
@assemble_flag
@empty_option
@click.option("--text", is_flag=True, help=later("Play in the terminal, a move a line."))
@json_flag
@common
@click.pass_context
def command(
    context: click.Context,
    puzzle: str | None,
    problem: int | None,
    assemble: bool,
    empty: str | None,
    text: bool,
    as_json: bool,
) -> None:
    player = Player(Home(), context.meta.get("language"))

    def begin(chosen: Puzzle) -> Session:
        mode = mode_of(chosen, assemble, empty)
        if mode == ASSEMBLE and (reason := assembly_problem(chosen)):
            player.home.notices.append(reason)
            mode = STANDARD
        return Session(player, chosen, mode)

    if as_json and not puzzle:
        raise click.MissingParameter(param_hint="PUZZLE")
    session = begin(player.progress.load(puzzle, problem)) if puzzle else None
    if not (text or as_json):
        from burrwood.viewer.drawing.context import NoGraphics

        try:
            from burrwood.viewer.drawing.launch import play_in_window

            play_in_window(player, session)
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
            answer(True, output.replay_data(game.session.game, game.session.words, game.played), "")
