"""Makes the contents of each format. That touches no disk, so it can be abandoned at any moment."""

from collections import Counter
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

import numpy as np
import trimesh

from burrwood.engine import Game
from burrwood.engine.search import Budget, GaveUp
from burrwood.models import catalogue
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.registry import kind_of
from burrwood.models.printing import files
from burrwood.models.printing.gauge import gauge_kit
from burrwood.models.printing.glb import glb, keyframes_of
from burrwood.models.printing.kit import Kit
from burrwood.models.printing.options import PAPERS, ExportOptions
from burrwood.models.printing.plates import Plate, covered, lay_out, placed
from burrwood.models.printing.results import ExportResult, PartInfo
from burrwood.models.printing.three_mf import three_mf
from burrwood.models.puzzle import Puzzle

# The level in the hand is only a remark, so it gets this share of the seconds and holds up no export for
# long.
_HAND_LEVEL_SHARE = 0.1


@dataclass
class Prepared:
    """An export that is ready to be written."""

    title: str
    contents: files.Contents
    result: ExportResult

    def write(self, path: Path, force: bool) -> ExportResult:
        """Write the files, and return the result with their names. Raises `PuzzleError` if that fails."""
        written = [str(file) for file in files.write(path, self.contents, force)]
        is_folder = self.result.format == files.STL_FOLDER
        return replace(self.result, file=str(path) if is_folder else written[0], files=written)

    def write_new(self, folder: Path) -> ExportResult:
        """Write the files under a name in `folder` that is not in use. Raises `PuzzleError` if that fails."""
        files.make_folder(folder)
        path = files.unused_path(folder, self.title, self.result.format, self.result.plates or 1)
        return self.write(path, force=False)


class Exporter:
    """Exports one puzzle. It remembers how the pieces are cut, so a second export of them is quicker."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = replace(puzzle, name=catalogue.title(puzzle))
        self._kind = kind_of(puzzle.rules)
        self._export = self._kind.export(puzzle.rules)
        self.is_interlocking = self._kind.pieces(puzzle.rules) is not None

    def finished_size(self, voxel: float) -> str:
        """Return a line that says how large the puzzle is with voxels of that many millimetres."""
        return self._export.finished_size(voxel)

    def hand_level(self, budget: Budget) -> tuple[int | None, str | None]:
        """Return the level in the hand, and a notice if it is lower than in the game. Either may be None."""
        # Spending from `budget` as well lets its owner watch and cancel.
        return self._export.hand_level(
            Budget(budget.seconds * _HAND_LEVEL_SHARE, lambda _own: budget.spend(0))
        )

    def plates(self, options: ExportOptions, budget: Budget) -> list[Plate]:
        """Return the plates that a 3MF would have. Raises `PuzzleError` as `prepare` does."""
        return lay_out(self._kit(options, budget).parts, options.bed, options.sizes.voxel)

    def prepare(self, options: ExportOptions, budget: Budget) -> Prepared:
        """Return the export. Raises `PuzzleError` if the puzzle cannot be made as `options` ask."""
        title = self._puzzle.name
        result = ExportResult(format=options.form, is_interlocking=self.is_interlocking)
        result.hand_level, notice = self.hand_level(budget)
        contents: files.Contents
        if options.form == "toml":
            contents = puzzle_text(self._puzzle).encode()
        elif options.form == "xmpuzzle":
            contents = xmpuzzle_bytes(self._puzzle)
        else:
            result.voxel_mm = options.sizes.voxel
            result.clearance_mm = options.sizes.clearance
            if options.form == "pdf":
                contents = self._booklet(options, budget, result)
            elif options.form == "glb":
                contents = self._animated_model(options, budget, result)
            else:
                contents = _for_printer(
                    title, self._kit(options, budget), options, options.sizes.voxel, result
                )
        if notice:
            result.notes.append(notice)
        return Prepared(title, contents, result)

    def _kit(self, options: ExportOptions, budget: Budget) -> Kit:
        try:
            return self._export.kit(options.sizes, options.joints, options.numbers, budget)
        except GaveUp:
            raise _out_of_time() from None

    def _booklet(self, options: ExportOptions, budget: Budget, result: ExportResult) -> bytes:
        from burrwood.models.printing.booklet.pages import Booklet  # It loads reportlab.

        booklet = Booklet(self._puzzle.name, (options.paper or PAPERS[0]).lower())
        try:
            has_solution = self._export.draw_booklet(booklet, options.sizes, budget)
        except GaveUp:
            raise _out_of_time() from None
        if not has_solution:
            result.warnings.append(_("No solution was found, so the booklet shows none."))
        contents, result.pages = booklet.finish()
        return contents

    def _animated_model(self, options: ExportOptions, budget: Budget, result: ExportResult) -> bytes:
        kit = self._kit(options, budget)
        _report(kit, result)
        rules = self._puzzle.rules
        solution = self._kind.solver(rules).solve(rules.start, budget)
        if solution.status == "unsolvable":
            result.warnings.append(_("The puzzle cannot be won, so the model has no animation."))
        elif solution.status == "unknown":
            result.warnings.append(_("The search reached its limit, so the model has no animation."))
        result.animated_moves = len(solution.moves)
        game = Game(rules)
        for move in solution.moves:
            game.play(move)
        keyframes = keyframes_of(self._export.motion(), game.states, options.sizes.voxel)
        return glb(self._puzzle.name, kit.parts, keyframes)


def prepare_test_print(options: ExportOptions) -> Prepared:
    """Return the print that finds a printer's clearance. Raises `PuzzleError` unless it is for a printer."""
    if options.form not in files.FOR_PRINTER:
        raise PuzzleError(_("the test print goes in a .3mf file or a folder"))
    title = _("Clearance test")
    result = ExportResult(format=options.form)
    contents = _for_printer(title, gauge_kit(options.sizes, options.joints), options, None, result)
    return Prepared(title, contents, result)


def _out_of_time() -> PuzzleError:
    return PuzzleError(_("the pieces were not cut in time; allow more with --seconds"))


def _report(kit: Kit, result: ExportResult) -> None:
    result.disconnected = kit.disconnected
    result.notes += kit.notes
    result.warnings += kit.warnings


def _for_printer(
    title: str, kit: Kit, options: ExportOptions, voxel: float | None, result: ExportResult
) -> files.Contents:
    """Return a 3MF of each plate or an STL of each part, and add what they hold to `result`."""
    _report(kit, result)
    plates = lay_out(kit.parts, options.bed, voxel)
    result.plates = len(plates)
    result.joints = kit.joints if options.joints else None
    if options.form == files.STL_FOLDER:
        plates = [[placed(each.part, each.name) for each in plate] for plate in plates]
    result.parts = [
        info for number, plate in enumerate(plates, 1) for info in _part_infos(plate, number, options)
    ]

    if options.form == files.STL_FOLDER:
        result.notes += [
            _("Print {file} {count} times.", file=f"{part.file_stem}.stl", count=part.copies)
            for part in kit.parts
            if part.copies > 1
        ]
        export_stl = trimesh.exchange.stl.export_stl
        return {f"{part.file_stem}.stl": export_stl(placed(part, part.name).mesh) for part in kit.parts}

    width, depth = np.max([np.ptp(covered(plate), axis=0) for plate in plates], axis=0).round(1).tolist()
    result.plate_mm = [width, depth]
    if options.bed:
        result.notes.append(
            _n("The parts fit on {count} plate.", "The parts fit on {count} plates.", len(plates))
        )
    else:
        result.notes.append(
            _("The parts cover {width} × {depth} mm of the plate.", width=ceil(width), depth=ceil(depth))
        )
    models = [three_mf(title, plate) for plate in plates]
    return models if len(models) > 1 else models[0]


def _part_infos(plate: Plate, number: int, options: ExportOptions) -> list[PartInfo]:
    """Return an entry for each different part on a plate."""
    copies = Counter(each.part.file_stem for each in plate)
    infos = []
    for stem, each in {each.part.file_stem: each for each in plate}.items():
        size = each.mesh.extents.round(3).tolist()
        info = PartInfo(name=stem, copies=copies[stem], size_mm=size, piece=each.part.piece, plate=number)
        if options.joints and each.part.copies == 1:
            info["to_assembled"] = each.to_assembled.round(6).tolist()
        infos.append(info)
    return infos
