"""Text from a user's file: decoding it, and making it safe to show."""

import re
import unicodedata

from burrwood.engine import limits
from burrwood.models.i18n import _

_ENCODINGS = ["utf-8", "cp1252", "latin-1"]  # the likeliest first; every byte has a meaning in the last
_JOINERS = {"\u200c", "\u200d"}  # These are invisible, but emoji and some scripts need them.
_NOT_CHARACTERS = {"\ufffe", "\uffff"}  # XML cannot hold these.
_QUOTED_LENGTH = 40


def decode(data: bytes, declared: str = "") -> str:
    """Return the text of a file as any editor may have saved it, with plain line ends.

    `declared` is the encoding that the file itself names, if any. A binary file gives null characters.
    """
    if data.isascii() and not declared:  # Our own files are, which spares each start a slow import.
        text = data.decode("ascii")
    else:
        import logging

        from bs4.dammit import UnicodeDammit

        logging.getLogger("bs4").setLevel(logging.ERROR)  # It warns of a lone byte-order mark.
        named = [declared] if declared else []
        text = UnicodeDammit(data, named, user_encodings=_ENCODINGS).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_text(text: str) -> str:
    """Return `text` as one line that is safe to print, with no escape sequences or direction overrides."""
    unsafe = {char for char in set(text) if unicodedata.category(char) in ("Cc", "Cf", "Cs")} - _JOINERS
    spaced = text.translate(dict.fromkeys(map(ord, unsafe | _NOT_CHARACTERS), " "))
    line = " ".join(spaced.split())
    # Normalising a long run of accents takes quadratic time, so it is done a little at a time.
    return re.sub(r"\S{1,500}", lambda word: unicodedata.normalize("NFC", word[0]), line)


def plain_lines(text: str) -> str:
    """Return a comment as text that is safe to print, with its line breaks."""
    lines = text.strip()[: limits.COMMENT_LENGTH].splitlines()
    return "\n".join(map(plain_text, lines)).strip()


def quoted(value: object) -> str:
    """Return the start of a user's value in quotes, for an error message."""
    return f'"{plain_text(str(value)[:_QUOTED_LENGTH])}"'


def listed(items: list[str]) -> str:
    """Return the items as a list in the player's language, such as "1, 2 and 3"."""
    if len(items) == 1:
        return items[0]
    return _("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])
