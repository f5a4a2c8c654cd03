"""`burrwood generate`."""

import os
import sys
from pathlib import Path

import click

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.generation.generate import Made, make
from burrwood.models.generation.orders import DIFFICULTIES, Order, fresh_seed
from burrwood.models.generation.shapes import SHAPES
from burrwood.models.i18n import N_, _
from burrwood.models.printing import files
from burrwood.models.text import plain_text
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import common, json_flag
from burrwood.viewer.cli.output import DONE, GAVE_UP

_USUAL_GRADE = 1


@usage.command("generate", help=N_("Design a new interlocking puzzle."))
@click.option("-o", "--output", "target", required=True, metavar="PATH", help=N_("The .toml file to write."))
@click.option("--pieces", type=int, metavar="N", help=N_("From 3 to 8."))
@click.option(
    "--shape",
    metavar="SHAPE",
    help=N_("cube4, cube5, cube6, burr, ball, barrel, gem, pyramid, tower, cottage, cross, or a mesh file."),
)
@click.option("--level", type=int, metavar="L", help=N_("Exactly this many moves take the first piece out."))
@click.option("--difficulty", metavar="NAME", help=N_("gentle, easy, tricky, hard or fiendish."))
@click.option(
    "--seed", type=int, metavar="N", help=N_("The same seed gives the same puzzle; random if not given.")
)
@click.option("--code", metavar="CODE", help=N_("Make the puzzle that someone shared."))
@click.option(
    "--seconds",
    type=float,
    help=N_("Search this long at most. With no level or difficulty, for the highest level."),
)
@click.option("--force", is_flag=True, help=N_("Replace the file if it exists."))
@json_flag
@common
def command(
    target: str,
    pieces: int | None,
    shape: str | None,
    level: int | None,
    difficulty: str | None,
    seed: int | None,
    code: str | None,
    seconds: float | None,
    force: bool,
    as_json: bool,
) -> int:
    context = click.get_current_context()
    if seconds is not None and not seconds > 0:
        raise click.BadParameter("", context, param_hint="--seconds")
    if code is not None:
        if {pieces, shape, level, difficulty, seed} != {None}:
            raise PuzzleError(_("a code holds the shape, pieces, seed and level; give none of them with it"))
        order = Order.from_code(code)
    elif pieces is None or shape is None:
        raise click.MissingParameter(ctx=context, param_hint="--pieces" if pieces is None else "--shape")
    else:
        grade = None if difficulty is None else _grade(difficulty)
        if {difficulty, level, seconds} == {None}:
            grade = _USUAL_GRADE
        shape = tidy(shape) if tidy(shape) in SHAPES else os.path.expanduser(shape)  # noqa: PTH111
        order = Order(shape, pieces, fresh_seed() if seed is None else seed, level, grade)
    path = Path(os.path.expanduser(target))  # noqa: PTH111 - pathlib's raises for a name such as ~draft.toml
    _check_target(path, force)

    usual = limits.PATIENT_DESIGN_SECONDS if code else limits.DESIGN_SECONDS
    made = make(order, Budget(seconds or usual), _report)
    if made is None:
        output.warn(_("no puzzle was found in time; try more --seconds, fewer pieces or a fuller shape"))
        if as_json:
            output.answer(True, {"file": None, "reached": False, "seed": order.seed}, "")
        return GAVE_UP
    files.write(path, puzzle_text(made.puzzle).encode(), force)
    if not made.reached:
        output.warn(_shortfall(order, made))
    output.answer(as_json, {"file": str(path)} | _facts(order, made), _summary(path, made))
    return DONE if made.reached else GAVE_UP


def _grade(name: str) -> int:
    """In English or the player's language. `Order` refuses the -1 of any other word."""
    grades = {tidy(word): grade for grade, title in enumerate(DIFFICULTIES) for word in (title, _(title))}
    return grades.get(tidy(name), -1)


def _check_target(path: Path, force: bool) -> None:
    if path.suffix.lower() != ".toml" or os.path.isdir(path):
        raise PuzzleError(_("a new puzzle is written to a file whose name ends in .toml"))
    files.check_target(path, force)
    if not os.access(path.parent, os.W_OK):  # better known before a long search
        raise PuzzleError(_("the folder {path} cannot be written to", path=path.parent))


def _report(level: int) -> None:
    if sys.stderr.isatty():
        click.echo(_("Searching: level {level} so far…", level=level), err=True)


def _shortfall(order: Order, made: Made) -> str:
    if order.difficulty is None:
        return _(
            "level {wanted} was not reached in time; the nearest found is level {level}",
            wanted=order.level,
            level=made.level,
        )
    wanted, found = (_(DIFFICULTIES[grade]).lower() for grade in (order.difficulty, made.difficulty.grade))
    return _(
        'the difficulty "{wanted}" was not reached in time; the nearest found is "{found}"',
        wanted=wanted,
        found=found,
    )


def _facts(order: Order, made: Made) -> dict[str, object]:
    asked = {"shape": order.shape, "pieces": order.pieces, "seed": order.seed}
    difficulty = {"difficulty": DIFFICULTIES[made.difficulty.grade].lower(), "score": made.difficulty.score}
    return (
        asked
        | {"level": made.level, "par": made.par}
        | difficulty
        | {"reached": made.reached, "code": made.code}
    )


def _summary(path: Path, made: Made) -> str:
    difficulty = _(DIFFICULTIES[made.difficulty.grade])
    lines = [
        _("Wrote {path}", path=plain_text(str(path))),
        _("{difficulty}: level {level}, par {par}.", difficulty=difficulty, level=made.level, par=made.par),
    ]
    return "\n".join([*lines, _("Share it with the code {code}", code=made.code)] if made.code else lines)
