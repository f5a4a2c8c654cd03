"""Telling a BurrTools file from others, without loading the XML parser."""

GZIP_MARK = b"\x1f\x8b"

_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def starts_as_burrtools(start: bytes) -> bool:
    """Return whether a file's first bytes are those of a BurrTools file."""
    # Dropping the null bytes lets the same test serve for UTF-16.
    text = start.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).lstrip()
    return start.startswith(GZIP_MARK) or text.startswith((b"<?xml", b"<puzzle"))
