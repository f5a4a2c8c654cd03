"""Burrwood's own puzzle file, format 1, which docs/files.md describes.

This module handles the keys that every file has. The kind of puzzle reads and writes the rest.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.registry import KINDS, SomeKind, kind_of
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_lines, plain_text, quoted

FORMAT = 1
COMMON_KEYS = frozenset({"format", "kind", "name"})
# These lists are written an item to a line.
_DRAWINGS = ("layers", "board", "finish", "target", "colours", "target_colours")


def read_puzzle(path: Path, puzzle_id: str) -> Puzzle:
    """Return the puzzle in a file. Raises `PuzzleError` with the path, the line and the cause."""
    return parse_puzzle(Document.read(path), puzzle_id)


def parse_puzzle(document: Document, puzzle_id: str) -> Puzzle:
    """Return the puzzle that a document describes. Raises `PuzzleError` as `read_puzzle` does."""
    if not document.values:
        raise document.error(_("the file is empty"))
    check_format(document)
    # A misspelt key is reported before the key that it leaves missing.
    document.check_keys(COMMON_KEYS.union(*(kind.file_keys for kind in KINDS)))
    document.required("format")
    kind = _read_kind(document)
    return Puzzle(puzzle_id, kind.file_kind, read_name(document), kind.read(document))


def check_format(document: Document, latest: int = FORMAT) -> None:
    """Raise `PuzzleError` unless the document's version of the format is from 1 to `latest`."""
    version = str(document.values.get("format", latest)).strip().removesuffix(".0")
    if version.isdecimal() and float(version) > latest:
        raise document.error(_("format {value} needs a newer Burrwood", value=version[:40]), "format")
    if version not in map(str, range(1, latest + 1)):
        cause = _("format must be {known}, not {value}", known=latest, value=quoted(version))
        raise document.error(cause, "format")


def read_name(document: Document, key: str = "name") -> str:
    """Return a name in the document, or else that of its file. Raises `PuzzleError` if it is unusable."""
    name = document.values.get(key, "")
    if isinstance(name, list | dict):
        raise document.error(_("{key} must be text in quotes", key=key), key)
    name = plain_text(str(name))
    if len(name) > limits.NAME_LENGTH:
        cause = _("the name is over the limit of {limit} characters", limit=limits.NAME_LENGTH)
        raise document.error(cause, key)
    return name or plain_text(document.path.stem)[: limits.NAME_LENGTH]


def _read_kind(document: Document) -> SomeKind:
    """Return the kind that the keys `kind` and `rules` name, having checked the other keys against it."""
    file_kind = tidy(str(document.required("kind")))
    kinds = [kind for kind in KINDS if kind.file_kind == file_kind]
    if not kinds:
        raise _unknown_value(document, "kind", [*(kind.file_kind for kind in KINDS), "problem"])
    candidates = {name: kind for kind in kinds for name in kind.file_rules}
    file_rules = tidy(str(document.values.get("rules")))
    kind = candidates.get(file_rules, kinds[0])
    document.check_keys(COMMON_KEYS | kind.file_keys)
    if "rules" in document.values and file_rules not in candidates:
        raise _unknown_value(document, "rules", candidates)
    return kind


def _unknown_value(document: Document, key: str, known: Iterable[object]) -> PuzzleError:
    *others, last = dict.fromkeys(map(quoted, known))
    value = quoted(tidy(str(document.values[key])))
    cause = _(
        "{key} must be {others} or {last}, not {value}",
        key=key,
        others=", ".join(others),
        last=last,
        value=value,
    )
    return document.error(cause, key)


def puzzle_text(puzzle: Puzzle) -> str:
    """Return the text of a file that holds `puzzle`. Raises `PuzzleError` if the format cannot hold it."""
    values = {"format": FORMAT, "kind": puzzle.kind, "name": plain_text(puzzle.name)}
    return toml_text({**values, **kind_of(puzzle.rules).write(puzzle.rules)})


def commented_text(puzzle: Puzzle) -> str:
    """Do as `puzzle_text` does. The designer's comment, which has no key, follows as remarks."""
    comment = plain_lines(puzzle.origin.source.comment if puzzle.origin else puzzle.comment)
    return puzzle_text(puzzle) + "".join(f"# {line}".rstrip() + "\n" for line in comment.splitlines())


def toml_text(values: Mapping[str, object]) -> str:
    """Return keys and their values as lines of TOML."""
    lines = []
    for key, value in values.items():
        if key in _DRAWINGS and isinstance(value, list):
            lines += [f"{key} = [", *(f"  {_toml(item)}," for item in value), "]"]
        elif isinstance(value, str) and "\n" in value:
            text = "\n".join(_toml(line)[1:-1] for line in value.split("\n"))
            lines.append(f'{key} = """\n{text}"""')
        else:
            lines.append(f"{key} = {_toml(value)}")
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    """Return a value as TOML, which writes numbers, plain text and lists of them as JSON does."""
    return json.dumps(value, ensure_ascii=False)
