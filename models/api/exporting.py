"""`export`, which writes a puzzle for a printer, a woodworker, a 3D viewer or another program."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.search import Budget, GaveUp
from burrwood.models import catalogue
from burrwood.models.api import destination
from burrwood.models.api.loading import Loadable, Source, load, open_source
from burrwood.models.errors import PuzzleError
from burrwood.models.files import user_path
from burrwood.models.formats import table
from burrwood.models.formats.record import Contents, Format, KitWriter, PuzzleWriter, Request, WholeProblems
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.printing.kinds.printable import HandLevel
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.results import ExportResult
from burrwood.models.printing.sizes import Sizes, parse_bed, parse_inches
from burrwood.models.puzzle import Origin, ProblemFile, Puzzle

if TYPE_CHECKING:  # These load numpy and trimesh, which wait until the options have been checked.
    from burrwood.engine.interlock.assemblies.problem import Assembly
    from burrwood.models.printing.kit import Kit
    from burrwood.models.printing.plates import Plate

# The level in the hand is only a remark, so it gets this share of the seconds and holds up no export for
# long.
_HAND_LEVEL_SHARE = 0.1
_COUNT_SHARE = 0.2  # for the number of solutions on a booklet's cover


def export(
    puzzle: "Loadable | None",
    path: str | os.PathLike[str],
    *,
    voxel_mm: float | None = None,
    clearance_mm: float | None = None,
    voxel_in: float | str | None = None,
    clearance_in: float | str | None = None,
    joints: bool = False,
    numbers: bool = False,
    bed: str | tuple[float, ...] | None = None,
    paper: str | None = None,
    wood: bool | None = None,
    allow_locked: bool = False,
    test_print: bool = False,
    force: bool = False,
    problem: int | None = None,
    solution: int | None = None,
    turns: bool = False,
    play: float | None = None,
    seconds: float = limits.SEARCH_SECONDS,
    budget: Budget | None = None,
    load_budget: Budget | None = None,
) -> ExportResult:
    """Write a puzzle in the format that the ending of `path` names, and return what was written.

    `puzzle` is a `Puzzle`, what `load` takes, or None for the `test_print`. The options are those of
    `burrwood export`, and `bed` may also be a tuple of millimetres. A caller who wants to watch or cancel the
    searches gives a `budget` in place of `seconds`, and a `load_budget` for those of `load`.

    Raises `PuzzleError`, and writes nothing, if the input is wrong or a file cannot be written.

    >>> export("interlock-4", "kit.3mf", joints=True, bed="220x220").files
    ['kit.3mf']
    """
    if (puzzle is None) != test_print:
        raise PuzzleError(_("give either a puzzle or --test-print"))
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(_("export takes the puzzle first, and then the path to write"))
    name = os.fspath(path)
    target = user_path(name)
    form = _format_of(name)
    if bed is not None and not isinstance(bed, str):
        bed = "x".join(map(str, bed))
    sizes = Sizes(
        _length("voxel", voxel_mm, voxel_in, Sizes.voxel),
        _length("clearance", clearance_mm, clearance_in, Sizes.clearance),
        in_inches=voxel_in is not None,
    )
    options = ExportOptions(
        sizes, joints, numbers, None if bed is None else parse_bed(bed), paper, allow_locked, wood
    )
    _check_options(form, options)
    destination.check_target(target, force, form.is_folder, _is_ours(form))
    if puzzle is None:
        return prepare_test_print(form, options).write(target, force)
    if isinstance(puzzle, Puzzle):
        prepared = Exporter(load(puzzle, turns=turns, play=play)).prepare(
            form, options, budget or Budget(seconds)
        )
    else:
        prepared = _prepare_source(
            open_source(puzzle, problem, solution).with_turns(turns, play),
            form,
            options,
            budget or Budget(seconds),
            load_budget,
        )
    return prepared.write(target, force)


@dataclass
class Prepared:
    """An export that is ready to be written. Making it touches no disk, so that can be abandoned."""

    title: str
    form: Format
    contents: Contents
    result: ExportResult

    def write(self, path: Path, force: bool) -> ExportResult:
        """Write the files, and return the result with their names. Raises `PuzzleError` if that fails."""
        written = [str(file) for file in destination.write(path, self.contents, force, _is_ours(self.form))]
        return replace(self.result, file=str(path) if self.form.is_folder else written[0], files=written)

    def write_new(self, folder: Path) -> ExportResult:
        """Write the files under a name in `folder` that is not in use. Raises `PuzzleError` if that fails."""
        destination.make_folder(folder)
        ending = "" if self.form.is_folder else self.form.endings[0]
        return self.write(destination.unused_path(folder, self.title, ending), force=False)


class Exporter:
    """Exports one puzzle. It remembers how the pieces are cut, so a second export of them is quicker.

    With `is_whole`, a format that can hold them gets all the problems of the file that the puzzle came from.
    """

    def __init__(self, puzzle: Puzzle, is_whole: bool = False) -> None:
        from burrwood.models.printing.kinds.registry import printable_of

        self._puzzle = replace(puzzle, name=catalogue.title(puzzle))
        self._whole = puzzle.origin if is_whole else None
        self._printable = printable_of(puzzle)
        self.is_interlocking = kind_of(puzzle.rules).pieces(puzzle.rules) is not None

    def formats(self) -> list[Format]:
        """Return the formats in which this puzzle can be written."""

        def suits(writer: KitWriter | PuzzleWriter) -> bool:
            return self.is_interlocking or isinstance(writer, KitWriter) or not writer.needs_pieces

        return [each for each in table.FORMATS if each.writer and suits(each.writer)]

    def finished_size(self, sizes: Sizes) -> str:
        """Return a line that says how large the puzzle is."""
        return self._printable.finished_size(sizes)

    def suits_wood(self) -> bool:
        """Return whether the booklet has plans for wood unless the maker says otherwise."""
        return self._printable.suits_wood()

    def hand_level(self, budget: Budget) -> HandLevel:
        """Return the level in the hand, with a notice if it is lower than in the game."""
        return self._printable.hand_level(budget.child(budget.seconds * _HAND_LEVEL_SHARE))

    def notice(self, budget: Budget) -> str | None:
        """Return what most needs saying before an export: that pieces are locked, or easier in the hand."""
        return self._printable.lock_notice(budget) or self.hand_level(budget).notice

    def plates(self, options: ExportOptions, budget: Budget) -> list["Plate"]:
        """Return the plates of the kit. Raises `PuzzleError` as `prepare` does."""
        from burrwood.models.printing.plates import lay_out

        return lay_out(self._kit(options, budget).parts, options.bed, options.sizes.voxel)

    def prepare(self, form: Format, options: ExportOptions, budget: Budget) -> Prepared:
        """Return the export. Raises `PuzzleError` if the puzzle cannot be made as `options` ask."""
        writer = form.writer
        assert writer
        title = self._puzzle.name
        result = ExportResult(format=form.name, is_interlocking=self.is_interlocking)
        result.hand_level, notice = self.hand_level(budget)
        if isinstance(writer, KitWriter) or writer.shows_solution:
            result.voxel_mm = options.sizes.voxel
            result.clearance_mm = options.sizes.clearance
        if isinstance(writer, KitWriter):
            contents = _write_kit(writer, title, self._kit(options, budget), options, result)
        elif self._whole and writer.write_problems:
            contents = writer.write_problems(
                _whole_problems(self._whole.problems, self._whole, result), result
            )
            return Prepared(title, form, contents, result)
        else:
            lines = self._cover_lines(budget) if writer.has_pages else []
            with _in_time():
                contents = writer.write(
                    Request(self._puzzle, self._printable, options, budget, lines), result
                )
        if notice:
            result.notes.append(notice)
        origin = self._puzzle.origin
        if origin and not origin.source.problem.may_flip and not result.pages:  # A booklet's cover says it.
            result.notes.append(_("Every piece is meant to stay face up, which this file cannot say."))
        return Prepared(title, form, contents, result)

    def _cover_lines(self, budget: Budget) -> list[str]:
        """Return how many solutions the puzzle's problem has, and what its builder must keep to."""
        if not (origin := self._puzzle.origin):
            return []
        from burrwood.models.problems.level_range import level_range  # These are slow to load.
        from burrwood.models.problems.puzzles import FACE_UP

        lines = []
        if found := level_range(self._puzzle, budget.child(budget.seconds * _COUNT_SHARE)):
            lines.append(_("{solutions}. This booklet shows one of them.", solutions=found.describe()))
        if not origin.source.problem.may_flip:
            lines.append(_(FACE_UP))
        return lines

    def _kit(self, options: ExportOptions, budget: Budget) -> "Kit":
        if (
            self._puzzle.origin and self._puzzle.origin.source.has_rotations
        ):  # Its designer says that they turn.
            options = replace(options, allow_locked=True)
        with _in_time():
            return self._printable.kit(options, budget)


def prepare_test_print(form: Format, options: ExportOptions) -> Prepared:
    """Return the print that finds a printer's clearance. Raises `PuzzleError` unless it is for a printer."""
    from burrwood.models.printing.gauge import gauge_kit

    if not isinstance(form.writer, KitWriter):
        raise PuzzleError(_("the test print goes in a {endings} file or a folder", endings=_kit_endings()))
    title = _("Clearance test")
    result = ExportResult(format=form.name)
    contents = _write_kit(form.writer, title, gauge_kit(options.sizes, options.joints), options, result)
    return Prepared(title, form, contents, result)


def _prepare_source(
    source: Source, form: Format, options: ExportOptions, budget: Budget, load_budget: Budget | None
) -> Prepared:
    """Return the export of what a file or an id holds: its whole problems, if the format takes them."""
    writer = form.writer
    problems = source.problems if source.solution is None and not source.turns else None
    if (
        problems
        and isinstance(writer, PuzzleWriter)
        and writer.write_problems
        and not writer.stores_assemblies
    ):
        result = ExportResult(format=form.name, is_interlocking=True)
        if source.problem is None:
            whole = _whole_problems(problems, None, result)
        else:
            only = problems.read(*problems.numbers(source.problem))
            whole = WholeProblems(problems.title, [only], [None])
        return Prepared(whole.title, form, writer.write_problems(whole, result), result)
    with budget.uncharged():
        puzzle = source.load(load_budget)
    return Exporter(puzzle, bool(problems) and source.problem is None).prepare(form, options, budget)


def _whole_problems(problems: ProblemFile, played: Origin | None, result: ExportResult) -> WholeProblems:
    """Return all the problems of a file. If one is `played`, each has any assembly that needs no search."""
    sources = problems.read_all(result.warnings)

    def assembly(number: int) -> "Assembly | None":
        if played and played.problem == number:
            return played.assembly
        return next(
            filter(sources[number].problem.is_built_by, problems.stored_assemblies(number) or ()), None
        )

    assemblies = [assembly(number) if played else None for number in sources]
    return WholeProblems(problems.title, list(sources.values()), assemblies)


def _write_kit(
    writer: KitWriter, title: str, kit: "Kit", options: ExportOptions, result: ExportResult
) -> Contents:
    """Lay out a kit and return its files. `result` has no voxel size if the parts come in one size only."""
    from burrwood.models.printing.plates import lay_out

    kit.report(result)
    plates = lay_out(kit.parts, options.bed, result.voxel_mm)
    result.plates = len(plates)
    result.joints = kit.joints if options.joints else None
    return writer.write(title, plates, options, result)


def _length(name: str, millimetres: float | None, inches: float | str | None, usual: float) -> float:
    """Return the millimetres of an option that comes in two units. Raises `PuzzleError`."""
    if inches is None:
        return usual if millimetres is None else millimetres
    if millimetres is not None:
        raise PuzzleError(_("give --{name}-mm or --{name}-in, not both", name=name))
    return parse_inches(inches)


def _format_of(name: str) -> Format:
    """Return the format that a path asks for, as it was typed. One with no ending is a folder.

    Raises `PuzzleError` for an ending that nothing is written under.
    """
    if not name.strip():
        raise PuzzleError(_("the name of the output is empty"))
    folder = next(each for each in table.FORMATS if each.is_folder)
    ending = Path(name).suffix.lower()
    if name.endswith(("/", os.sep)):
        return folder
    for each in table.FORMATS:
        if each.writer and not each.is_folder and ending == each.endings[0]:
            return each
    if os.path.isdir(name) or not re.search("[a-z]", ending):
        return folder
    raise PuzzleError(
        _("the name must end in {endings}, or be a folder for STL files", endings=table.export_endings_text())
    )


def _check_options(form: Format, options: ExportOptions) -> None:
    """Raise `PuzzleError` if an option does not suit the format."""

    def has_pages(each: Format) -> bool:
        return isinstance(each.writer, PuzzleWriter) and each.writer.has_pages

    # A booklet takes the kit's options, so that one command line serves for both. They change nothing in it.
    takes_kit_options = isinstance(form.writer, KitWriter) or has_pages(form)
    if (options.joints or options.numbers or options.bed) and not takes_kit_options:
        raise PuzzleError(
            _("--joints, --numbers and --bed are for a {endings} file or a folder", endings=_kit_endings())
        )
    if options.paper is not None and not has_pages(form):
        raise PuzzleError(_("--paper is for a {endings} file", endings=table.endings_text(has_pages)))
    if options.wood is not None and not has_pages(form):
        raise PuzzleError(
            _("--wood and --no-wood are for a {endings} file", endings=table.endings_text(has_pages))
        )


def _kit_endings() -> str:
    return table.endings_text(lambda each: isinstance(each.writer, KitWriter) and not each.is_folder)


def _is_ours(form: Format) -> destination.IsOurs | None:
    return form.writer.is_ours if isinstance(form.writer, KitWriter) else None


@contextmanager
def _in_time() -> Iterator[None]:
    """Turn the end of the budget into a `PuzzleError`."""
    try:
        yield
    except GaveUp:
        raise PuzzleError(_("the pieces were not cut in time; allow more with --seconds")) from None
