"""`burrwood export`."""

import os
from pathlib import Path

import click

from burrwood.models import PuzzleError, load
from burrwood.models.i18n import N_, _
from burrwood.models.printing import files
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import plain_text
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import common, json_flag, problem_option, seconds_option


class _Millimetres(click.ParamType):  # type: ignore[type-arg]
    name = "mm"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        """As people write them: 0.2, 0,2 or 0.2mm."""
        try:
            return float(str(value).lower().replace(",", ".").removesuffix("mm"))
        except ValueError:
            self.fail("", param, ctx)


@usage.command("export", help=N_("Write a puzzle for a 3D printer, as an animated model, or as a file."))
@click.argument("puzzle", required=False)
@problem_option
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    metavar="PATH",
    help=N_("A .3mf, .glb, .xmpuzzle or .toml file, or a folder for an STL of each piece."),
)
@click.option(
    "--voxel-mm",
    type=_Millimetres(),
    default=Sizes.voxel,
    help=N_("The side of one unit cube; 10 if not given. Peg holes are one and a half apart."),
)
@click.option(
    "--clearance-mm",
    type=_Millimetres(),
    default=Sizes.clearance,
    help=N_("The gap between faces that slide on each other; 0.2 if not given."),
)
@click.option(
    "--test-print", is_flag=True, help=N_("In place of a puzzle, a small print that finds your clearance.")
)
@click.option("--force", is_flag=True, help=N_("Replace files that exist."))
@seconds_option
@json_flag
@common
def command(
    puzzle: str | None,
    problem: int | None,
    target: str,
    voxel_mm: float,
    clearance_mm: float,
    test_print: bool,
    force: bool,
    seconds: float,
    as_json: bool,
) -> None:
    if puzzle is None and not test_print:
        raise click.MissingParameter(ctx=click.get_current_context(), param_hint="PUZZLE")
    if puzzle is not None and test_print:
        raise PuzzleError(_("give either a puzzle or --test-print"))
    path = Path(os.path.expanduser(target))  # noqa: PTH111 - pathlib's raises for a name such as ~draft.3mf
    form, sizes = files.format_of(target), Sizes(voxel_mm, clearance_mm)
    files.check_target(path, force, is_folder=form == files.STL_FOLDER)

    from burrwood.viewer import exporting

    if puzzle is None:
        made = exporting.export_test_print(form)
    else:
        made = exporting.export(load(puzzle, problem), form, sizes, output.watched_budget(seconds))
    written = [str(file) for file in files.write(path, made.contents, force)]
    for warning in made.warnings:
        output.warn(warning)
    lines = [_("Wrote {path}", path=plain_text(file)) for file in written] + made.notes
    output.answer(
        as_json, {"file": str(path), "format": form, "files": written} | made.facts, "\n".join(lines)
    )
