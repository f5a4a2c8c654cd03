"""All of a design but its voxels, as JSON in its journal. A key is left out while it is not used."""

from typing import TypeVar

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import AXES
from burrwood.models.formats.palette import colour_text, parse_colour
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.details import PLAIN, Details
from burrwood.models.text import plain_lines, plain_text

_Value = TypeVar("_Value")

_FORMAT_1_KEYS = frozenset({"name", "loose", "pieces", "axes"})


def fits_format_1(outline: Design) -> bool:
    """Return whether the first format of the journal can hold an outline."""
    return outline_as_json(outline).keys() == _FORMAT_1_KEYS


def outline_as_json(outline: Design) -> dict[str, object]:
    """Return an outline as JSON data. The keys of its first problem stand beside those of the whole."""
    first, *others = map(_problem_as_json, outline.problems)
    return {
        "name": outline.name,
        **first,
        **_used("comment", outline.comment, ""),
        **_used("palette", list(map(colour_text, outline.palette)), []),
        **_used("problems", others, []),
        **_used("open", outline.problem_number, 1),
    }


def outline_from_json(data: dict[str, object]) -> Design:
    """Return the outline that `outline_as_json` wrote. Raises `ValueError` for anything else."""
    problems = list(map(_problem_from_json, [data, *_list(data, "problems")]))
    palette = [parse_colour(str(text)) for text in _list(data, "palette")]
    number = _value(data, "open", 1)
    if not data.keys() >= _FORMAT_1_KEYS or None in palette or not 1 <= number <= len(problems):
        raise ValueError(data)
    comment = plain_lines(_value(data, "comment", ""))
    whole = Design(_name(data, "name"), comment=comment, palette=tuple(filter(None, palette)))
    return whole.with_problems(problems, number)


def _problem_as_json(problem: Design) -> dict[str, object]:
    return {
        "loose": problem.is_loose,
        "pieces": len(problem.pieces),
        "axes": list(map(str, problem.axes)),
        **_used("problem_name", problem.problem_name, ""),
        **_used("details", list(map(_details_as_json, problem.details)), []),
        **_used("colour_pairs", sorted(problem.colour_pairs), []),
        **_used("max_holes", problem.most_holes, None),
        **_used("flip", problem.may_flip, True),
    }


def _problem_from_json(data: object) -> Design:
    if not isinstance(data, dict):
        raise ValueError(data)
    count = _value(data, "pieces", 0)
    axes = list(map(str, _list(data, "axes")))
    details = list(map(_details_from_json, _list(data, "details")))
    if not 0 < count <= limits.BURRTOOLS_PIECES or len(details) > count + 1 or not set(axes) <= AXES.keys():
        raise ValueError(data)
    problem = Design(
        is_loose=_value(data, "loose", False),
        pieces=(Voxels(),) * count,
        axes=tuple(AXES[axis] for axis in axes),
        may_flip=_value(data, "flip", True),
        problem_name=_name(data, "problem_name"),
        colour_pairs=frozenset(_pairs(data, "colour_pairs")),
        most_holes=_value(data, "max_holes", 0) if "max_holes" in data else None,
    )
    return problem.with_all_details(details)


def _details_as_json(details: Details) -> dict[str, object]:
    return {
        **_used("name", details.name, PLAIN.name),
        **_used("min", details.least, PLAIN.least),
        **_used("max", details.most, PLAIN.most),
        **_used("groups", details.groups, PLAIN.groups),
        **_used("distinct", details.is_distinct, PLAIN.is_distinct),
    }


def _details_from_json(data: object) -> Details:
    if not isinstance(data, dict):
        raise ValueError(data)
    return Details(
        _name(data, "name"),
        _value(data, "min", PLAIN.least),
        _value(data, "max", PLAIN.most),
        _pairs(data, "groups"),
        _value(data, "distinct", PLAIN.is_distinct),
    )


def _used(key: str, value: object, default: object) -> dict[str, object]:
    return {} if value == default else {key: value}


def _value(data: dict[str, object], key: str, default: _Value) -> _Value:
    """Return the value of a key, which must have the type of its `default`."""
    value = data.get(key, default)
    if not isinstance(value, type(default)):
        raise ValueError(value)
    return value


def _list(data: dict[str, object], key: str) -> list[object]:
    return _value(data, key, list[object]())


def _name(data: dict[str, object], key: str) -> str:
    return plain_text(_value(data, key, "")[: limits.NAME_LENGTH])


def _pairs(data: dict[str, object], key: str) -> tuple[tuple[int, int], ...]:
    pairs = []
    for pair in _list(data, key):
        match pair:
            case [int(first), int(second)] if first > 0 and second > 0:
                pairs.append((first, second))
            case _:
                raise ValueError(pair)
    return tuple(pairs)
