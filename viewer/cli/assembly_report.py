"""`burrwood analyse` of a BurrTools file: progress, Ctrl+C, and the report."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.search import Budget, GaveUp
from burrwood.models import PuzzleError
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.i18n import _, _n
from burrwood.models.text import plain_text
from burrwood.viewer.cli import output
from burrwood.viewer.cli.output import DONE, GAVE_UP

_FIRST_REPORT, _REPORT_SECONDS = 1.0, 2.0


def report_assemblies(
    path: Path, chosen: int | None, assemblies_only: bool, seconds: float, as_json: bool
) -> int:
    run = _Run(BurrToolsFile(path), chosen, not assemblies_only)
    run.count(seconds)
    complete = all(map(run.is_complete, run.tallies))
    data = {"problems": [run.data(number) for number in run.numbers], "complete": complete}
    output.answer(as_json, data, "\n".join(map(run.line, run.numbers)))
    return DONE if complete else GAVE_UP


class _Run:
    """A faulty problem is reported in its place. Only if all are faulty is the file refused."""

    def __init__(self, file: BurrToolsFile, chosen: int | None, take_apart: bool) -> None:
        self._file, self._take_apart = file, take_apart
        self.numbers = file.numbers(chosen)
        self.tallies = {number: Tally() for number in self.numbers}
        self._errors: dict[int, str] = {}
        self._problems: dict[int, Problem] = {}
        self._current, self._next_report = self.numbers[0], 0.0
        for number in self.numbers:
            with self._noting_errors(number):
                self._problems[number] = file.problem(number)

    def count(self, seconds: float) -> None:
        budget = Budget(seconds, self._show_progress)
        with _interrupting(budget), suppress(GaveUp):
            self._next_report = budget.elapsed + _FIRST_REPORT
            for number, problem in self._problems.items():
                self._current = number
                with self._noting_errors(number), self._file.refusing_too_large(number):
                    count_assemblies(problem, self.tallies[number], budget, _cores(), self._take_apart)

    def is_complete(self, number: int) -> bool:
        return self.tallies[number].finished and not self.tallies[number].undecided

    def data(self, number: int) -> dict[str, object]:
        facts: dict[str, object] = {"problem": number, "name": self._file.names[number - 1]}
        facts |= dict.fromkeys(("assemblies", "solutions", "highest_level"))
        if number in self._errors:
            return facts | {"complete": False, "error": self._errors[number]}
        tally = self.tallies[number]
        facts |= {"assemblies": tally.assemblies, "complete": self.is_complete(number)}
        if self._take_apart:
            facts |= {"solutions": tally.solutions, "highest_level": tally.highest_level}
        return facts | ({"undecided": tally.undecided} if tally.undecided else {})

    def line(self, number: int) -> str:
        if number in self._errors:
            return self._errors[number]
        counts = self._counts(number)
        return counts if self.is_complete(number) else _("{counts} (incomplete)", counts=counts)

    def _counts(self, number: int) -> str:
        tally, name = self.tallies[number], self._file.names[number - 1]
        parts = [_n("{count} assembly", "{count} assemblies", tally.assemblies)]
        if self._take_apart:
            parts.append(_n("{count} solution", "{count} solutions", tally.solutions))
        if tally.highest_level:
            parts.append(_("highest level {level}", level=tally.highest_level))
        if tally.undecided:
            parts.append(_("{count} with too many positions to decide", count=tally.undecided))
        title = _("Problem {number}", number=number) + (f" ({name})" if name else "")
        return f"{title}: {', '.join(parts)}"

    def _show_progress(self, budget: Budget) -> None:
        if budget.elapsed > self._next_report:
            self._next_report = budget.elapsed + _REPORT_SECONDS
            counts, percent = (
                self._counts(self._current),
                min(99, int(100 * self.tallies[self._current].share_done)),
            )
            click.echo(
                _("{counts} so far, roughly {percent}% done…", counts=counts, percent=percent), err=True
            )

    @contextmanager
    def _noting_errors(self, number: int) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self._errors[number] = plain_text(str(error))
            del self.tallies[number]
            if not self.tallies:
                raise PuzzleError(self._errors[self.numbers[0]]) from None


@contextmanager
def _interrupting(budget: Budget) -> Iterator[None]:
    """Ctrl+C ends the search in good order. A second one acts as usual."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def cancel(_signal: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, usual)
        budget.cancel()

    usual = signal.signal(signal.SIGINT, cancel)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # a container may have fewer than the machine
    return len(allowed(0)) if allowed else os.cpu_count() or 1
