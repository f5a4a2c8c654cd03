"""Reading a TOML file as people really type it, and pointing at places in it."""

import difflib
import re
import textwrap
import tomllib
from collections.abc import Sequence, Set
from pathlib import Path

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.i18n import _
from burrwood.models.text import decode, quoted

_QUOTED = r"""\"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_STRING_OR_COMMENT = re.compile(rf"""(?s)("{{3}}.*?"{{3}}|'{{3}}.*?'{{3}}|{_QUOTED})|#[^\n]*""")
# tomllib takes quadratic time and memory over a key such as a.b.c.d, and we have no use for one.
_DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:(?:[\w-]++|{_QUOTED})[ \t]*+\.[ \t]*+){{40}}")
# Pasted text brings curly quotes, hard spaces and invisible marks.
_PASTED_MARKS = str.maketrans("“”\xa0", '"" ', "\ufeff\u200b\x1a")


class Document:
    """The keys of a TOML file, with errors that name the file and the line.

    `values` maps each top-level key, in lower case, to its value. Making a document raises
    `PuzzleError` if `text` is not TOML.
    """

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.values: dict[str, object] = {}
        for key, value in self._parse().items():
            if key.lower() in self.values:
                raise self.error(_('the key "{key}" is given twice', key=key.lower()), key)
            self.values[key.lower()] = value

    @classmethod
    def read(cls, path: Path) -> "Document":
        """Read a user's file. Raises `PuzzleError` if it cannot be read or is not TOML."""
        try:
            data = read_given(path, limits.FILE_BYTES)
        except PuzzleError as error:
            raise PuzzleError(f"{path}: {error}") from None
        return cls(path, decode(data))

    def required(self, key: str) -> object:
        """Return the value of `key`. Raises `PuzzleError` if it is missing."""
        if key not in self.values:
            raise self.error(_('the key "{key}" is missing', key=key))
        return self.values[key]

    def check_keys(self, known: Set[str]) -> None:
        """Raise `PuzzleError`, with the nearest known key, for the first key that is not in `known`."""
        for key in self.values:
            if key not in known:
                nearest = difflib.get_close_matches(key[:40], sorted(known), n=1, cutoff=0)[0]
                cause = _(
                    'unknown key {key}; the nearest known one is "{nearest}"',
                    key=quoted(key),
                    nearest=nearest,
                )
                raise self.error(cause, key)

    def rows(self, key: str, value: object, limit: int) -> list[str]:
        """Return the rows of a drawing in `value`, which is all or part of the value of `key`.

        The rows may be given as a list, or as one multi-line string, which may be indented. Raises
        `PuzzleError` if they are not text, or if the drawing is over `limit` characters a side.
        """
        if isinstance(value, str):
            value = textwrap.dedent(value).strip("\n").split("\n")
        if not isinstance(value, list) or not all(isinstance(row, str) for row in value):
            raise self.error(_("{key} must hold rows of text in quotes", key=key), key)
        # Word processors turn three dots into one ellipsis.
        rows: list[str] = [row.rstrip().replace("…", "...") for row in value]
        if len(rows) > limit or any(len(row) > limit for row in rows):
            raise self.error(_("{key} is larger than the limit of {limit} a side", key=key, limit=limit), key)
        return rows

    def error(self, cause: str, key: str = "", items: Sequence[str] = ()) -> PuzzleError:
        """Return an error for the caller to raise, which names the line of `key` if there is one.

        To point inside a long value, pass as `items` the texts with which it begins, up to the faulty
        one. The error then names the line of the last of them.
        """
        pattern = rf"^[ \t\[\"']*+({re.escape(key[:80])})(?![\w-])"
        found = re.search(pattern, self.text, re.IGNORECASE | re.MULTILINE) if key else None
        if not found:
            return PuzzleError(f"{self.path}: {cause}")
        line = self.text.count("\n", 0, found.start(1)) + 1
        uncommented = _STRING_OR_COMMENT.sub(r"\1", self.text[found.end() :]) if items else ""
        start = end = 0
        for item in items:
            position = uncommented.find(item, end)
            if position < 0:  # It is written with escapes.
                break
            start, end = position, position + len(item)
        return self._error_at(line + uncommented.count("\n", 0, start), cause)

    def _error_at(self, line: object, cause: str) -> PuzzleError:
        return PuzzleError(_("{path}, line {line}: {cause}", path=self.path, line=line, cause=cause))

    def _parse(self) -> dict[str, object]:
        if "\0" in self.text:
            raise self.error(_("this is not a text file"))
        try:
            return _parse_pasted(self.text)
        except RecursionError:
            raise self.error(_("the lists are nested too deeply")) from None
        except ValueError as error:
            # Before Python 3.14, the message is the only place where tomllib gives the line.
            found = re.search(r"at line (\d+)", str(error))
            line = found[1] if found else self.text.rstrip().count("\n") + 1
            cause = _(
                "this is not valid TOML: check the quotes, commas and brackets, and that no key comes twice"
            )
            raise self._error_at(line, cause) from None


def _parse_pasted(text: str) -> dict[str, object]:
    """Parse TOML, forgiving the marks and code fences that come with pasted text."""
    try:
        return _parse_toml(text)
    except tomllib.TOMLDecodeError:
        unfenced = re.sub(r"(?m)^```.*", "", text)
        return _parse_toml(unfenced.translate(_PASTED_MARKS))


def _parse_toml(text: str) -> dict[str, object]:
    if _DEEP_KEY.search(text):
        raise RecursionError
    values = tomllib.loads(text)
    repr(values)  # This raises for a number too long, or a list too deep, to quote in a message.
    return values
