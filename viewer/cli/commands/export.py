"""`burrwood export`."""

import click

from burrwood.models.api.exporting import export
from burrwood.models.i18n import N_, _
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import plain_text
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    common,
    json_flag,
    loading_budget,
    problem_option,
    seconds_option,
    solution_option,
    turning_options,
)
from burrwood.viewer.cli.progress import watched_budget


class _Millimetres(click.ParamType):  # type: ignore[type-arg]
    """A length as people write it."""

    name = "mm"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        """Return the number in a text such as 0.2, 0,2 or 0.2mm."""
        try:
            return float(str(value).lower().replace(",", ".").removesuffix("mm"))
        except ValueError:
            self.fail("", param, ctx)


@usage.command(
    "export", help=N_("Write a puzzle for a 3D printer, as a booklet, as an animated model, or as a file.")
)
@click.argument("puzzle", required=False)
@problem_option
@solution_option
@turning_options
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    metavar="PATH",
    help=N_("A {endings} file, or a folder for an STL of each piece."),
)
@click.option(
    "--voxel-mm",
    default=Sizes.voxel,
    type=_Millimetres(),
    help=N_("The side of one unit cube; 10 if not given. Peg holes are one and a half apart."),
)
@click.option(
    "--clearance-mm",
    default=Sizes.clearance,
    type=_Millimetres(),
    help=N_("The gap between faces that slide on each other; 0.2 if not given."),
)
@click.option(
    "--voxel-in", metavar="3/4", help=N_("The voxel in inches. A booklet then gives every size in inches.")
)
@click.option("--clearance-in", metavar="1/64", help=N_("The clearance in inches."))
@click.option(
    "--joints",
    is_flag=True,
    help=N_("Cut the pieces into parts that print without supports and plug together."),
)
@click.option("--numbers", is_flag=True, help=N_("Sink each piece's number into a face that ends up hidden."))
@click.option("--bed", metavar="WxD", help=N_("Pack the parts onto plates of this size, such as 220x220."))
@click.option("--paper", metavar="a4|letter", help=N_("The paper of a booklet; a4 if not given."))
@click.option(
    "--wood/--no-wood",
    default=None,
    help=N_("Put plans for wood in a booklet, or leave them out as for a figure."),
)
@click.option(
    "--allow-locked", is_flag=True, help=N_("Write whole pieces even if no slides can put them together.")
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
    solution: int | None,
    turns: bool,
    play: float | None,
    target: str,
    voxel_mm: float,
    clearance_mm: float,
    voxel_in: str | None,
    clearance_in: str | None,
    joints: bool,
    numbers: bool,
    bed: str | None,
    paper: str | None,
    wood: bool | None,
    allow_locked: bool,
    test_print: bool,
    force: bool,
    seconds: float,
    as_json: bool,
) -> None:
    """Export a puzzle or the test print, and say what was written."""
    if puzzle is None and not test_print:
        raise click.MissingParameter(ctx=click.get_current_context(), param_hint="PUZZLE")
    result = export(
        puzzle,
        target,
        voxel_mm=_if_given("voxel_mm", voxel_mm),
        clearance_mm=_if_given("clearance_mm", clearance_mm),
        voxel_in=voxel_in,
        clearance_in=clearance_in,
        joints=joints,
        numbers=numbers,
        bed=bed,
        paper=paper,
        wood=wood,
        allow_locked=allow_locked,
        test_print=test_print,
        force=force,
        problem=problem,
        solution=solution,
        turns=turns,
        play=play,
        load_budget=loading_budget(seconds),
        budget=watched_budget(seconds),
    )
    for warning in result.warnings:
        output.warn(warning)
    lines = [_("Wrote {path}", path=plain_text(file)) for file in result.files] + result.notes
    output.answer(as_json, result.as_json(), "\n".join(lines))


def _if_given(option: str, millimetres: float) -> float | None:
    """Return None in place of a default, which must not clash with the same size given in inches."""
    source = click.get_current_context().get_parameter_source(option)
    return None if source is click.core.ParameterSource.DEFAULT else millimetres
