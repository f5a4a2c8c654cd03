"""The difference between two designs, which both undoes and redoes an edit, and its form in JSON.

A change holds the symmetric difference of each set of voxels. Applying a symmetric difference twice gives the
first set back, so one record serves in both directions, and its size is that of the stroke alone. All else
is in an outline, which is the design with every set emptied.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.studio.design import TARGET, Design, Voxels
from burrwood.models.studio.details import Colours
from burrwood.models.studio.outlines import outline_as_json, outline_from_json

_MARKED_SETS = ("target", "optional", "locked")
_NUMBER = "([1-9][0-9]{0,3})"
_SET_NAME = re.compile(f"(?:{_NUMBER}/)?(?:optional|locked|(?:target|{_NUMBER})(?::{_NUMBER})?)")


class Change(NamedTuple):
    """One edit of a design."""

    before: Design
    after: Design
    """These two are outlines."""

    toggled: Mapping[str, Voxels]
    """The voxels that enter or leave each set.

    A set is named by a piece's number or by its field. "3:2" is what piece 3 has of colour 2, and the names
    in a problem after the first begin with its number, as in "2/target".
    """


def change_between(before: Design, after: Design) -> Change:
    """Return the change that turns one design into another."""
    old, new = _sets_of(before), _sets_of(after)
    toggled = {name: old.get(name, Voxels()) ^ new.get(name, Voxels()) for name in old | new}
    outlines = _with_sets(before, {}), _with_sets(after, {})
    return Change(*outlines, {name: each for name, each in toggled.items() if each})


def applied(design: Design, changes: Iterable[Change], backward: bool = False) -> Design:
    """Return the design after `changes`, which are undone if `backward`."""
    outline = design
    toggled: dict[str, set[Voxel]] = defaultdict(set)
    for change in changes:
        outline = change.before if backward else change.after
        for name, voxels in change.toggled.items():
            toggled[name] ^= voxels
    sets = defaultdict(Voxels, _sets_of(design))
    for name, difference in toggled.items():
        sets[name] ^= difference
    return _with_sets(outline, sets)


def change_as_json(change: Change) -> dict[str, object]:
    """Return a change as JSON data. The outline is given only if it changes."""
    data: dict[str, object] = {"toggle": {name: sorted(voxels) for name, voxels in change.toggled.items()}}
    return data if change.after == change.before else data | outline_as_json(change.after)


def change_from_json(data: object, before: Design) -> Change:
    """Return the change that `change_as_json` wrote. Raises `ValueError` for anything else."""
    if not isinstance(data, dict):
        raise ValueError(data)
    after = before if len(data) == 1 else outline_from_json(data)
    toggled = data.get("toggle")
    if not isinstance(toggled, dict) or not all(map(_is_set_name, toggled)):
        raise ValueError(data)
    return Change(before, after, {name: _voxels_from_json(voxels) for name, voxels in toggled.items()})


def _is_set_name(name: str) -> bool:
    match = _SET_NAME.fullmatch(name)
    highest = limits.PROBLEMS, limits.BURRTOOLS_PIECES, limits.COLOURS
    return match is not None and all(
        int(number or 0) <= most for number, most in zip(match.groups(), highest, strict=True)
    )


def _voxels_from_json(data: object) -> Voxels:
    if not isinstance(data, list):
        raise ValueError(data)
    for voxel in data:
        if not isinstance(voxel, list) or list(map(type, voxel)) != [int, int, int]:
            raise ValueError(voxel)
    return Voxels(map(tuple, data))


def _prefix(problem: int) -> str:
    return f"{problem}/" if problem > 1 else ""


def _shape_name(prefix: str, piece: int) -> str:
    return prefix + ("target" if piece == TARGET else str(piece))


def _sets_of(design: Design) -> dict[str, Voxels]:
    sets: dict[str, Voxels] = {}
    for number, problem in enumerate(design.problems, 1):
        prefix = _prefix(number)
        sets |= {_shape_name(prefix, piece): voxels for piece, voxels in enumerate(problem.pieces, 1)}
        sets |= {prefix + name: getattr(problem, name) for name in _MARKED_SETS}
        coloured = defaultdict(list)
        for piece, details in enumerate(problem.details):
            for voxel, colour in details.colours:
                coloured[f"{_shape_name(prefix, piece)}:{colour}"].append(voxel)
        sets |= {name: Voxels(voxels) for name, voxels in coloured.items()}
    return sets


def _with_sets(outline: Design, sets: Mapping[str, Voxels]) -> Design:
    """Return a design that has just the given sets of voxels, and is otherwise like `outline`."""
    colours: dict[str, set[tuple[Voxel, int]]] = defaultdict(set)
    for name, voxels in sets.items():
        shape, _colon, colour = name.partition(":")
        if colour:
            colours[shape].update((voxel, int(colour)) for voxel in voxels)
    problems = []
    for number, problem in enumerate(outline.problems, 1):
        prefix = _prefix(number)
        shapes = [_shape_name(prefix, piece) for piece in range(len(problem.pieces) + 1)]
        target, *pieces = (sets.get(shape, Voxels()) for shape in shapes)
        optional, locked = (sets.get(prefix + name, Voxels()) for name in ("optional", "locked"))
        filled = replace(problem, pieces=tuple(pieces), target=target, optional=optional, locked=locked)
        details = (
            problem.details_of(piece)._replace(colours=Colours(colours[shape]))
            for piece, shape in enumerate(shapes)
        )
        problems.append(filled.with_all_details(details))
    return outline.with_problems(problems, outline.problem_number)
