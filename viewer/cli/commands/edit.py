"""The `burrwood edit` command."""

import click

from burrwood.models import PuzzleError
from burrwood.models.i18n import N_
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.cli import usage
from burrwood.viewer.cli.arguments import common, problem_option, solution_option
from burrwood.viewer.cli.progress import watched_budget


@usage.command("edit", help=N_("Draw a puzzle in the studio: a new one, or a copy of any other."))
@click.argument("puzzle", required=False)
@problem_option
@solution_option
@common
@click.pass_context
def command(context: click.Context, puzzle: str | None, problem: int | None, solution: int | None) -> None:
    """Open the studio at a copy of a puzzle, a shape or a model, or else at its choice of starts."""
    # These are slow to load, and `burrwood --help` imports every command.
    from burrwood.models.studio.opening import open_draft
    from burrwood.viewer.gl.context import NoGraphics

    if not puzzle and (problem or solution):
        raise click.MissingParameter(param_hint="PUZZLE")
    profile = Profile(DataDir(), context.meta.get("language"))
    draft = (
        open_draft(profile.data_dir, puzzle, problem, solution, budget=watched_budget()) if puzzle else None
    )
    try:
        from burrwood.viewer.gl.launch import play_in_window

        play_in_window(
            profile, None, lambda app: app.studio.open(draft) if draft else app.studio.show_starts()
        )
    except NoGraphics as missing:
        raise PuzzleError(str(missing)) from None
