"""`burrwood generate`, which passes its options to `burrwood.models.generate` and prints the result."""

from typing import Any

import click

from burrwood.engine.search import Budget
from burrwood.models.api.generating import GeneratedPuzzle, NoPuzzleFound, generate
from burrwood.models.generation.left_out import left_out_notice
from burrwood.models.generation.orders import DIFFICULTIES, LevelReached
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.interlock.hand_level import hand_level_notice
from burrwood.models.problems.budget import describe_progress
from burrwood.models.text import plain_text
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import common, json_flag
from burrwood.viewer.cli.output import DONE, GAVE_UP
from burrwood.viewer.cli.progress import progress_printer


@usage.command("generate", help=N_("Design a new interlocking puzzle."))
@click.option("-o", "--output", "target", required=True, metavar="PATH", help=N_("The .toml file to write."))
@click.option("--pieces", type=int, metavar="N", help=N_("From 3 to 8."))
@click.option(
    "--shape",
    metavar="SHAPE",
    help=N_(
        "cube4, cube5, cube6, burr, ball, barrel, gem, pyramid, tower, cottage, cross, "
        "or the file of a model or a puzzle."
    ),
)
@click.option(
    "--rules",
    metavar="fixed|free|turning",
    help=N_(
        "fixed: each piece slides on one axis. free: pieces slide any way, as a printed puzzle's do. "
        "turning: some must also turn."
    ),
)
@click.option("--level", type=int, metavar="L", help=N_("Exactly this many moves take the first piece out."))
@click.option("--difficulty", metavar="NAME", help=N_("gentle, easy, tricky, hard or fiendish."))
@click.option("--holes", type=int, metavar="N", help=N_("The most voxels to leave empty."))
@click.option(
    "--voxels",
    type=int,
    metavar="N",
    help=N_("The length of a model's longest side: up to 8, or up to 20 under free moves."),
)
@click.option("--up", metavar="x|y|z", help=N_("The axis of a model that points up, if it lies on its side."))
@click.option(
    "--object",
    metavar="N|all",
    help=N_("Which of a model's separate objects to take, counting from the largest; 1 if not given."),
)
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
def command(target: str, as_json: bool, **options: Any) -> int:
    """Design a puzzle and write it to `target`. Returns the exit status."""
    context = click.get_current_context()
    if options["seconds"] is not None and not options["seconds"] > 0:
        raise click.BadParameter("", context, param_hint="--seconds")
    for needed in ("pieces", "shape"):
        if options[needed] is None and options["code"] is None:
            raise click.MissingParameter(ctx=context, param_hint=f"--{needed}")

    try:
        puzzle = generate(**options, output=target, on_progress=progress_printer(describe=_progress))
    except NoPuzzleFound as failure:
        output.warn(str(failure))
        if as_json:
            output.answer(True, {"file": None, "reached": False, "seed": failure.seed}, "")
        return GAVE_UP
    if not puzzle.reached:
        output.warn(_shortfall(puzzle))
    output.answer(as_json, puzzle.as_json(), _summary(puzzle))
    return DONE if puzzle.reached else GAVE_UP


def _progress(budget: Budget) -> str:
    best = budget.progress(LevelReached)
    return _("Searching: level {level} so far…", level=best.level) if best else describe_progress(budget)


def _grade_title(puzzle: GeneratedPuzzle) -> str:
    return next(_(title) for title in DIFFICULTIES if title.lower() == puzzle.difficulty)


def _shortfall(puzzle: GeneratedPuzzle) -> str:
    if puzzle.order.difficulty is None:
        return _(
            "level {wanted} was not reached in time; the nearest found is level {level}",
            wanted=puzzle.order.level,
            level=puzzle.level,
        )
    return _(
        'the difficulty "{wanted}" was not reached in time; the nearest found is "{found}"',
        wanted=_(DIFFICULTIES[puzzle.order.difficulty]).lower(),
        found=_grade_title(puzzle).lower(),
    )


def _summary(puzzle: GeneratedPuzzle) -> str:
    lines = [_("Wrote {path}", path=plain_text(str(puzzle.file)))]
    figures = {"difficulty": _grade_title(puzzle), "level": puzzle.level}
    if puzzle.par is None:
        lines.append(_("{difficulty}: level {level}.", **figures))
    else:
        lines.append(_("{difficulty}: level {level}, par {par}.", **figures, par=puzzle.par))
    if puzzle.solutions:
        lines.append(_("It keeps that level in the hand, and its loose pieces have one solution only."))
    if notice := hand_level_notice(puzzle.level, puzzle.hand_level):
        lines.append(notice)
    if puzzle.size_notice:
        lines.append(puzzle.size_notice)
    if puzzle.left_out:
        advice = _("Take another with --object N, or join them with --object all.")
        lines.append(f"{left_out_notice(puzzle.left_out)} {advice}")
    if puzzle.is_coarse:
        lines.append(
            _("Much of the model's form is lost on this small grid. With --rules free it keeps more.")
        )
    if puzzle.code:
        lines.append(_("Share it with the code {code}", code=puzzle.code))
    return "\n".join(lines)
