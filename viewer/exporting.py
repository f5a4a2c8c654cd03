"""Exports for the terminal and the window: the game's own woods and motion, handed to models/printing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.rules import Rules
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.registry import solver_for
from burrwood.models.printing import files, plate
from burrwood.models.printing.glb import Keyframes, glb
from burrwood.models.printing.parts import Material, Part, gauge_parts, peg_parts, piece_parts
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.play.messages import no_solution
from burrwood.viewer.scene import woods

_KEYFRAMES_A_MOVE = 12
_SLOWER = 2.5  # than in the game, where the player knows what is coming
_FIRST_REST, _REST = 0.6, 0.2  # seconds before a move


@dataclass
class Export:
    """Ready for `files.write`. Making it touches no disk, so it can be abandoned at any moment."""

    contents: files.Contents = b""
    notes: list[str] = field(default_factory=list)  # what to know in order to print it
    warnings: list[str] = field(default_factory=list)
    facts: dict[str, object] = field(default_factory=dict)  # for JSON


def export(puzzle: Puzzle, form: str, sizes: Sizes, budget: Budget) -> Export:
    """`budget` is for finding the solution that a GLB shows."""
    named, rules = replace(puzzle, name=catalogue.title(puzzle)), puzzle.rules
    if form == "toml":
        return Export(puzzle_text(named).encode())
    if form == "xmpuzzle":
        return Export(xmpuzzle_bytes(named))
    made = Export(facts={"voxel_mm": sizes.voxel, "clearance_mm": sizes.clearance})
    parts = _parts(rules, sizes, made)
    if form != "glb":
        return _for_printer(named.name, parts, form, made)
    solution = solver_for(rules).solve(rules.start, budget)
    if solution.status != "solved":
        made.warnings.append(_("The model has no animation.") + " " + no_solution(solution.proof))
    made.facts["animated_moves"] = len(solution.moves)
    made.contents = glb(named.name, parts, _keyframes(rules, solution.moves, sizes))
    return made


def export_test_print(form: str) -> Export:
    if form not in files.FOR_PRINTER:
        raise PuzzleError(_("the test print goes in a .3mf file or a folder"))
    advice = _(
        "Try the key in each socket, and take the tightest in which it slides freely. "
        "Each notch beside that socket is 0.1 mm of clearance."
    )
    parts = gauge_parts(_material(woods.PADAUK), _material(woods.MAPLE))
    return _for_printer(_("Clearance test"), parts, form, Export(notes=[advice]))


def _material(wood: woods.Wood) -> Material:
    return Material(_(wood.name), wood.early)


def _parts(rules: Rules[Any, Any], sizes: Sizes, made: Export) -> list[Part]:
    if isinstance(rules, PegSolitaire):
        return peg_parts(rules, sizes, _material(woods.MAPLE), _material(woods.WALNUT))
    assert isinstance(rules, FixedAxes | FreeMoves)
    made.facts["disconnected"] = loose = [n for n, shape in enumerate(rules.shapes, 1) if detached(shape)]
    if loose:
        made.warnings.append(
            _n(
                "Piece {pieces} is in several parts, which will not hold together when printed.",
                "Pieces {pieces} are in several parts, which will not hold together when printed.",
                len(loose),
                pieces=listed(list(map(str, loose))),
            )
        )
    return piece_parts(rules.shapes, sizes, lambda number: _material(woods.wood_of(number)))


def _for_printer(title: str, parts: list[Part], form: str, made: Export) -> Export:
    made.facts["parts"] = [
        {"name": part.file_stem, "copies": part.copies, "size_mm": part.laid_flat().extents.round(3).tolist()}
        for part in parts
    ]
    if form == files.STL_FOLDER:
        made.contents = stls = plate.stl_files(parts)
        made.notes += [
            _("Print {file} {count} times.", file=name, count=part.copies)
            for part, name in zip(parts, stls, strict=True)
            if part.copies > 1
        ]
    else:
        placed = plate.lay_out(parts)
        made.contents = plate.three_mf(title, placed)
        made.facts["plate_mm"] = width, depth = plate.plate_size(placed)
        made.notes.append(
            _("The parts cover {width} × {depth} mm of the plate.", width=ceil(width), depth=ceil(depth))
        )
    return made


def _keyframes(rules: Rules[Any, Any], moves: Sequence[Any], sizes: Sizes) -> Keyframes:
    """The moves as the window plays them. A scene lists its solids in the order of the parts."""
    presenter, game = presenter_for(rules), Game(rules)
    rests = [presenter.pose(game.states)]
    for move in moves:
        game.play(move)
        rests.append(presenter.pose(game.states))
    seconds, poses = [0.0], rests[:1]
    shares = np.linspace(0, 1, _KEYFRAMES_A_MOVE + 1)
    for start, end in pairwise(rests):
        begins = seconds[-1] + (_REST if seconds[-1] else _FIRST_REST)
        seconds += list(begins + shares * _SLOWER * max(presenter.seconds(start, end), 0.1))
        poses += [start, *(presenter.between(start, end, share) for share in shares[1:-1]), end]
    placements = np.array(
        [np.concatenate([batch.placements for batch in presenter.scene(pose).batches]) for pose in poses]
    )
    placements[..., 3] *= sizes.voxel
    return Keyframes(np.array(seconds), placements)
