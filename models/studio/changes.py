"""The difference between two designs, which both undoes and redoes an edit, and its form in JSON.

A change holds the symmetric difference of each set of voxels. Applying a symmetric difference twice gives the
first set back, so one record serves in both directions, and its size is that of the stroke alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.text import plain_text

_MARKED_SETS = ("target", "optional", "locked")
_SET_NAMES = frozenset({*_MARKED_SETS, *map(str, range(1, limits.PIECES + 1))})


class Outline(NamedTuple):
    """All of a design but its voxels."""

    name: str = ""
    is_loose: bool = False
    piece_count: int = 0
    axes: tuple[Axis, ...] = ()
    piece_names: tuple[str, ...] = ()
    may_flip: bool = True


class Change(NamedTuple):
    """One edit of a design."""

    before: Outline
    after: Outline

    toggled: Mapping[str, Voxels]
    """The voxels that enter or leave each set. A set is named by a piece's number or by its field."""


def change_between(before: Design, after: Design) -> Change:
    """Return the change that turns one design into another."""
    old, new = _sets_of(before), _sets_of(after)
    toggled = {name: old.get(name, Voxels()) ^ new.get(name, Voxels()) for name in old | new}
    return Change(
        _outline_of(before), _outline_of(after), {name: each for name, each in toggled.items() if each}
    )


def applied(design: Design, changes: Iterable[Change], backward: bool = False) -> Design:
    """Return the design after `changes`, which are undone if `backward`."""
    outline = _outline_of(design)
    toggled: dict[str, set[Voxel]] = defaultdict(set)
    for change in changes:
        outline = change.before if backward else change.after
        for name, voxels in change.toggled.items():
            toggled[name] ^= voxels
    sets = defaultdict(Voxels, _sets_of(design))
    for name, difference in toggled.items():
        sets[name] ^= difference
    pieces = tuple(sets[str(number)] for number in range(1, outline.piece_count + 1))
    target, optional, locked = (sets[name] for name in _MARKED_SETS)
    return Design(
        outline.name,
        outline.is_loose,
        pieces,
        outline.axes,
        target,
        optional,
        locked,
        outline.piece_names,
        outline.may_flip,
    )


def change_as_json(change: Change) -> dict[str, object]:
    """Return a change as JSON data. The outline is given only if it changes."""
    data: dict[str, object] = {"toggle": {name: sorted(voxels) for name, voxels in change.toggled.items()}}
    if change.after != change.before:
        name, is_loose, piece_count, axes, piece_names, may_flip = change.after
        data |= {"name": name, "loose": is_loose, "pieces": piece_count, "axes": list(map(str, axes))}
        if piece_names or not may_flip:
            data |= {"names": list(piece_names), "flip": may_flip}
    return data


def change_from_json(data: object, before: Outline) -> Change:
    """Return the change that `change_as_json` wrote. Raises `ValueError` for anything else."""
    if not isinstance(data, dict):
        raise ValueError(data)
    match data:
        case {"name": str(name), "loose": bool(is_loose), "pieces": int(count), "axes": list(axes)}:
            if not 0 < count <= limits.PIECES or not set(map(str, axes)) <= AXES.keys():
                raise ValueError(data)
            names = data.get("names", [])
            may_flip = data.get("flip", True)
            if not (isinstance(names, list) and len(names) <= count and isinstance(may_flip, bool)):
                raise ValueError(data)
            name, *names = (plain_text(str(each)[: limits.NAME_LENGTH]) for each in (name, *names))
            after = Outline(name, is_loose, count, tuple(AXES[axis] for axis in axes), tuple(names), may_flip)
        case _ if len(data) == 1:
            after = before
        case _:
            raise ValueError(data)
    toggled = data.get("toggle")
    if not isinstance(toggled, dict) or not toggled.keys() <= _SET_NAMES:
        raise ValueError(data)
    return Change(before, after, {name: _voxels_from_json(voxels) for name, voxels in toggled.items()})


def _voxels_from_json(data: object) -> Voxels:
    if not isinstance(data, list):
        raise ValueError(data)
    for voxel in data:
        if not isinstance(voxel, list) or list(map(type, voxel)) != [int, int, int]:
            raise ValueError(voxel)
    return Voxels(map(tuple, data))


def _outline_of(design: Design) -> Outline:
    return Outline(
        design.name, design.is_loose, len(design.pieces), design.axes, design.piece_names, design.may_flip
    )


def _sets_of(design: Design) -> dict[str, Voxels]:
    pieces = {str(number): voxels for number, voxels in enumerate(design.pieces, 1)}
    return pieces | {name: getattr(design, name) for name in _MARKED_SETS}
