"""Text from a user's file: decoding it, and making it safe to show."""

import re
import unicodedata

from burrwood.models.i18n import _

# The encodings in which editors save text, the likeliest first. Every byte has a meaning in the last.
_ENCODINGS = ("utf_8", "cp1252", "latin_1")
_UTF_16 = ("utf_16", "utf_16_le", "utf_16_be")
_MOST_CHAOS = 3.0  # Real text scores under this, and UTF-16 that is read a byte at a time scores over it.
_NOT_TEXT = "\0"
_JOINERS = {"\u200c", "\u200d"}  # These are invisible, but emoji and some scripts need them.
_NOT_CHARACTERS = {"\ufffe", "\uffff"}  # XML cannot hold these.
_QUOTED_LENGTH = 40


def decode(data: bytes, declared: str = "") -> str:
    """Return the text of a file as any editor may have saved it, with plain line ends.

    `declared` is the encoding that the file itself names, if any. Bytes that are no text in any
    encoding give a null character, which every reader refuses.
    """
    from charset_normalizer import from_bytes  # It is slow to load, and our own puzzles do not need it.
    from charset_normalizer.utils import iana_name

    order = [iana_name(declared, strict=False), *_ENCODINGS]
    readings = from_bytes(
        data, cp_isolation=[*order, *_UTF_16], threshold=_MOST_CHAOS, preemptive_behaviour=bool(declared)
    )
    # The library's `best` goes by how natural a reading looks, and so takes "€5" in UTF-8 for cp1252.
    ranks = {encoding: rank for rank, encoding in enumerate(dict.fromkeys(order))}
    chosen = min(readings, key=lambda reading: ranks.get(reading.encoding, len(ranks)), default=_NOT_TEXT)
    return str(chosen).replace("\r\n", "\n").replace("\r", "\n")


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
