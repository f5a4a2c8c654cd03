"""Text from a user's file: decoding it, and making it safe to show."""

import codecs
import re
import unicodedata

from burrwood.models.i18n import _

# The encodings in which editors save text files.
_ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252")
_JOINERS = {"\u200c", "\u200d"}  # These are invisible, but emoji and some scripts need them.
_NOT_CHARACTERS = {"\ufffe", "\uffff"}  # XML cannot hold these.
_QUOTED_LENGTH = 40


def decode(data: bytes) -> str:
    """Return the text of a file as any editor may have saved it, with plain line ends."""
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


def plain_text(text: str) -> str:
    """Return `text` as one line that is safe to print, with no escape sequences or direction overrides."""
    unsafe = {char for char in set(text) if unicodedata.category(char) in ("Cc", "Cf", "Cs")} - _JOINERS
    spaced = text.translate(dict.fromkeys(map(ord, unsafe | _NOT_CHARACTERS), " "))
    line = " ".join(spaced.split())
    # Normalising a long run of accents takes quadratic time, so it is done a little at a time.
    return re.sub(r"\S{1,500}", lambda word: unicodedata.normalize("NFC", word[0]), line)


def quoted(value: object) -> str:
    """Return the start of a user's value in quotes, for an error message."""
    return f'"{plain_text(str(value)[:_QUOTED_LENGTH])}"'


def listed(items: list[str]) -> str:
    """Return the items as a list in the player's language, such as "1, 2 and 3"."""
    if len(items) == 1:
        return items[0]
    return _("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])
