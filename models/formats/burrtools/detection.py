"""Telling a BurrTools file from others, without loading the XML parser."""

from pathlib import Path

from burrwood.models.files import read_start

GZIP_MARK = b"\x1f\x8b"

_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def is_burrtools(path: Path) -> bool:
    """Return whether a file is meant for BurrTools, by its name or, failing that, its first bytes."""
    if path.suffix.lower() in (".xmpuzzle", ".xml"):
        return True
    try:
        start = read_start(path, 256)  # It refuses a pipe, which can be read only once.
    except OSError:
        return False
    # Dropping the null bytes lets the same test serve for UTF-16.
    text = start.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).lstrip()
    return start.startswith(GZIP_MARK) or text.startswith((b"<?xml", b"<puzzle"))
