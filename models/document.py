"""Reading a TOML file as people really save it, and pointing at places in it."""

import codecs
import re
import tomllib
from pathlib import Path

from burrwood.engine import limits
from burrwood.models.language import _


class PuzzleError(ValueError):
    """A puzzle that cannot be found or read. The message is one line, for the player."""


class Document:
    """The top-level keys of a TOML file, in lower case."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = decode(self._read_bytes())
        self.values: dict[str, object] = {}
        for key, value in self._parse().items():
            if key.lower() in self.values:
                raise self.error(_('the key "{key}" is given twice', key=key.lower()), key)
            self.values[key.lower()] = value

    def error(self, cause: str, key: str = "", near: str = "") -> PuzzleError:
        """An error at the line of `key`, or of the first `near` after it."""
        found = key and re.search(rf"^[ \t\[\"']*({re.escape(key)})\b", self.text, re.I | re.M)
        if not found:
            return PuzzleError(f"{self.path}: {cause}")
        position = max(found.start(1), self.text.find(near, found.end()) if near else 0)
        line = self.text.count("\n", 0, position) + 1
        return self._error_at(line, cause)

    def _error_at(self, line: object, cause: str) -> PuzzleError:
        return PuzzleError(_("{path}, line {line}: {cause}", path=self.path, line=line, cause=cause))

    def _read_bytes(self) -> bytes:
        try:
            if self.path.is_dir():
                raise self.error(_("this is a folder, not a puzzle file"))
            with self.path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            raise self.error(_("there is no such file")) from None
        except OSError as error:
            raise self.error(_("the file cannot be read ({cause})", cause=error.strerror)) from None
        if len(data) > limits.FILE_BYTES:
            raise self.error(_("the file is larger than the limit of {limit} bytes", limit=limits.FILE_BYTES))
        return data

    def _parse(self) -> dict[str, object]:
        if "\0" in self.text:
            raise self.error(_("this is not a text file"))
        try:
            return _parse_typed(self.text)
        except RecursionError:
            raise self.error(_("the lists are nested too deeply")) from None
        except ValueError as error:
            found = re.search(r"at line (\d+)", str(error))
            line = found[1] if found else self.text.rstrip().count("\n") + 1
            cause = _(
                "this is not valid TOML: check the quotes, commas and brackets, and that no key comes twice"
            )
            raise self._error_at(line, cause) from None


def decode(data: bytes) -> str:
    """Text as any editor may have saved it, with plain line ends."""
    return re.sub(r"\r\n?", "\n", _characters(data))


def _characters(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:  # UTF-16 without its mark: our files start with an ASCII character
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _parse_typed(text: str) -> dict[str, object]:
    """Parse, forgiving the curly quotes, hard spaces and code fences that come with pasted text."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        unfenced = re.sub(r"(?m)^```.*", "", text)
        return tomllib.loads(unfenced.translate(str.maketrans("“”\xa0", '"" ', "\ufeff\u200b\x1a")))
