"""`burrwood analyse`."""

import math
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import click
from click.core import ParameterSource

from burrwood.engine.search import Budget
from burrwood.models.api.analysing import analyse
from burrwood.models.api.loading import open_source
from burrwood.models.i18n import N_
from burrwood.viewer.cli import usage
from burrwood.viewer.cli.analysis_report import analysis_text
from burrwood.viewer.cli.arguments import (
    chains_flag,
    common,
    empty_option,
    finish_option,
    json_flag,
    problem_option,
    seconds_option,
    solution_option,
    turning_options,
)
from burrwood.viewer.cli.output import DONE, GAVE_UP, answer
from burrwood.viewer.cli.progress import watched_budget


@usage.command(
    "analyse",
    help=N_("Give a puzzle's level and par, a problem's solutions, or whether a board can be won."),
)
@click.argument("puzzle")
@problem_option
@solution_option
@turning_options
@click.option(
    "--list", "list_solutions", is_flag=True, help=N_("Problems: list the solutions, hardest first.")
)
@click.option(
    "--sets", is_flag=True, help=N_("Problems with ranges: list the sets of pieces, hardest first.")
)
@click.option("--unique", is_flag=True, help=N_("Like --sets, but only those that have one solution."))
@click.option(
    "--assemblies-only", is_flag=True, help=N_("Problems: count the assemblies, and take none apart.")
)
@empty_option
@finish_option
@chains_flag
@seconds_option
@json_flag
@common
def command(
    puzzle: str,
    problem: int | None,
    solution: int | None,
    turns: bool,
    play: float | None,
    list_solutions: bool,
    sets: bool,
    unique: bool,
    assemblies_only: bool,
    empty: str | None,
    finish: str | None,
    fewest_chains: bool,
    seconds: float,
    as_json: bool,
) -> int:
    """Print the analysis of a puzzle. A count runs to its end unless --seconds or Ctrl+C stops it."""
    source = open_source(puzzle, problem, solution).with_turns(turns, play)
    if (
        source.is_counted
        and click.get_current_context().get_parameter_source("seconds") is ParameterSource.DEFAULT
    ):
        seconds = math.inf
    budget = watched_budget(seconds, always=source.is_counted)
    with _cancelled_by_ctrl_c(budget) if source.is_counted else nullcontext():
        analysis = analyse(
            source,
            list_solutions=list_solutions,
            sets=sets,
            unique=unique,
            assemblies_only=assemblies_only,
            empty=empty,
            finish=finish,
            fewest_chains=fewest_chains,
            budget=budget,
        )
    answer(as_json, analysis.as_json(), analysis_text(analysis))
    return GAVE_UP if analysis.unknown or analysis.complete is False else DONE


@contextmanager
def _cancelled_by_ctrl_c(budget: Budget) -> Iterator[None]:
    """Make Ctrl+C end the count in good order, so that it is reported. A second one acts as usual."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def cancel(_signal: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, usual_handler)
        budget.cancel()

    usual_handler = signal.signal(signal.SIGINT, cancel)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
