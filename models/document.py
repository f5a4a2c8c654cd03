"""Reading a TOML file as people really save it, and pointing at places in it."""

import codecs
import errno
import os
import re
import select
import stat
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path

from burrwood.engine import limits
from burrwood.models.i18n import _

_QUOTED = r"""\"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_STRING_OR_COMMENT = re.compile(rf"""(?s)("{{3}}.*?"{{3}}|'{{3}}.*?'{{3}}|{_QUOTED})|#[^\n]*""")
# tomllib takes quadratic time and memory over a key such as a.b.c.d, and we have no use for one.
_DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:(?:[\w-]++|{_QUOTED})[ \t]*+\.[ \t]*+){{40}}")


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

    def error(self, cause: str, key: str = "", items: Sequence[str] = ()) -> PuzzleError:
        """An error at the line of `key`, or of the last of `items`: the texts that begin its value."""
        named = rf"^[ \t\[\"']*+({re.escape(key[:80])})(?![\w-])"
        if not (found := key and re.search(named, self.text, re.I | re.M)):
            return PuzzleError(f"{self.path}: {cause}")
        line = self.text.count("\n", 0, found.start(1)) + 1
        value = _STRING_OR_COMMENT.sub(r"\1", self.text[found.end() :]) if items else ""
        start = end = 0
        for item in items:
            if (at := value.find(item, end)) < 0:  # it is written with escapes
                break
            start, end = at, at + len(item)
        return self._error_at(line + value.count("\n", 0, start), cause)

    def _error_at(self, line: object, cause: str) -> PuzzleError:
        return PuzzleError(_("{path}, line {line}: {cause}", path=self.path, line=line, cause=cause))

    def _read_bytes(self) -> bytes:
        try:
            return read_given(self.path, limits.FILE_BYTES)
        except PuzzleError as error:
            raise self.error(str(error)) from None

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


def read_start(path: Path, count: int) -> bytes:
    """At most `count` bytes of an ordinary file. A pipe or a device, which may never answer, is an error."""
    try:
        mode = path.stat().st_mode
    except ValueError:  # no file can have this name
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)) from None
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise OSError(errno.EINVAL, _("it is a pipe or a device"))
    with path.open("rb") as file:
        return file.read(count)


def read_given(path: Path, limit: int) -> bytes:
    """The whole of a file that the player names. Raises `PuzzleError` with the cause alone."""
    try:
        if os.path.isdir(path):
            raise PuzzleError(_("this is a folder, not a puzzle file"))
        data = _read_file_or_pipe(path, limit + 1)
    except FileNotFoundError:
        raise PuzzleError(_("there is no such file")) from None
    except OSError as error:
        raise PuzzleError(_("the file cannot be read ({cause})", cause=error.strerror)) from None
    if len(data) > limit:
        raise PuzzleError(_("the file is larger than the limit of {limit} bytes", limit=limit))
    return data


def _read_file_or_pipe(path: Path, count: int) -> bytes:
    if sys.platform != "win32" and os.path.exists(path) and path.is_fifo():
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
            data, deadline = bytearray(), time.monotonic() + limits.PIPE_SECONDS
            while (left := deadline - time.monotonic()) > 0 and select.select([pipe], [], [], left)[0]:
                data += (more := pipe.read(count - len(data)) or b"")
                if not more or len(data) == count:
                    return bytes(data)
        raise OSError(errno.ETIMEDOUT, _("the pipe did not bring it in time"))
    return read_start(path, count)


def decode(data: bytes) -> str:
    """Text as any editor may have saved it, with plain line ends."""
    return _characters(data).replace("\r\n", "\n").replace("\r", "\n")


def is_utf16(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]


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
        return _parse_toml(text)
    except tomllib.TOMLDecodeError:
        unfenced = re.sub(r"(?m)^```.*", "", text)
        return _parse_toml(unfenced.translate(str.maketrans("“”\xa0", '"" ', "\ufeff\u200b\x1a")))


def _parse_toml(text: str) -> dict[str, object]:
    if _DEEP_KEY.search(text):
        raise RecursionError
    values = tomllib.loads(text)
    repr(values)  # raises for a number too long, or a list too deep, to quote in a message
    return values
