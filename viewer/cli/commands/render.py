"""`burrwood render`, which draws a position as a PNG, or its moves as a GIF."""

from pathlib import Path
from typing import Any

import click

from burrwood.models import PuzzleError
from burrwood.models.files import user_path
from burrwood.models.i18n import N_, _
from burrwood.viewer.cli import usage
from burrwood.viewer.cli.arguments import Position, after_moves
from burrwood.viewer.cli.output import answer


@usage.command("render", help=N_("Draw a position, with no need of a display."))
@click.option(
    "-o", "--output", "path", required=True, type=user_path, help=N_("A .png, or a .gif of the moves.")
)
@click.option("--size", default="1280x800", help=N_("Width x height in pixels; 1280x800 if not given."))
@click.option("--turn", type=float, help=N_("The camera's bearing in degrees; 0 is the front."))
@click.option("--tilt", type=float, help=N_("The camera's height in degrees; 90 is the top."))
@click.option("--zoom", type=float, default=1.0, help=N_("From 0.4 to 3."))
@click.option("--alone", type=int, metavar="PIECE", help=N_("Show only this piece."))
@click.option(
    "--glass", type=int, metavar="PIECE", help=N_("See through the others to what holds this piece.")
)
@click.option("--grid", is_flag=True, help=N_("Draw the voxel grid."))
@click.option("--explode", type=float, help=N_("Draw the pieces apart, from 0 to 1."))
@click.option(
    "--cut", metavar="z=3", help=N_("Keep this many layers along an axis; z=-3 keeps the top three.")
)
@click.option("--force", is_flag=True, help=N_("Replace files that exist."))
@after_moves
def command(position: Position, as_json: bool, path: Path, **options: Any) -> int:
    """Writes the picture and reports it. Raises PuzzleError for a bad option, or if there is no OpenGL."""
    # These load numpy and pyglet, which no other command in the terminal should wait for.
    from burrwood.viewer.gl.context import NoGraphics
    from burrwood.viewer.gl.render_file import render_to_file

    position.warn_of_refusals()
    obstacle = position.played[-1][1].obstacle if position.played else None
    try:
        frames = render_to_file(
            position.game, path, puzzle_id=position.puzzle.id, obstacle=obstacle, **options
        )
    except NoGraphics as problem:
        raise PuzzleError(str(problem)) from None
    answer(as_json, {"file": str(path), "frames": frames}, _("Wrote {path}", path=path))
    return position.status
