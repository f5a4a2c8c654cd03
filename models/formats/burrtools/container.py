"""From the bytes of a BurrTools file to its XML tree, refusing early whatever would be costly."""

import re
import zlib
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import errors

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.i18n import _
from burrwood.models.text import decode, plain_text

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_GZIP = b"\x1f\x8b"
_ENDED_EARLY = {errors.codes[errors.XML_ERROR_NO_ELEMENTS], errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN]}


def is_burrtools(path: Path) -> bool:
    """By its name or, failing that, its first bytes."""
    if path.suffix.lower() in (".xmpuzzle", ".xml"):
        return True
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            start = file.read(256)
    except (OSError, ValueError):
        return False
    return start.startswith(_GZIP) or decode(start).lstrip().startswith(("<?xml", "<puzzle"))


def plain_lines(text: str) -> str:
    """A comment that is safe to print, with its line breaks."""
    lines = text.strip()[: limits.COMMENT_LENGTH].splitlines()
    return NOT_IN_XML.sub("", "\n".join(map(plain_text, lines))).strip()


def read_tree(path: Path) -> ElementTree.Element:
    """Raises `PuzzleError` with the cause alone."""
    text = decode(_unpacked(path)).lstrip("\ufeff \t\n")
    if not text:
        raise PuzzleError(_("the file is empty"))
    if not text.startswith("<"):
        raise PuzzleError(_("this is not a BurrTools file"))
    if "<!DOCTYPE" in text:  # the only place where XML can declare an entity
        raise PuzzleError(_("the file has a DOCTYPE, which no BurrTools file has"))
    if text.count("<") > limits.XML_TAGS or text.count("=") > limits.XML_ATTRIBUTES:
        raise PuzzleError(_("the file has too many XML elements or attributes"))
    try:
        root = ElementTree.fromstring(NOT_IN_XML.sub(" ", text))  # BurrTools lets them into comments
    except ElementTree.ParseError as error:
        if error.code in _ENDED_EARLY:
            raise PuzzleError(_("the file is cut short")) from None
        raise PuzzleError(_("the XML is damaged at line {line}", line=error.position[0])) from None
    if root.tag != "puzzle":
        raise PuzzleError(_("this is not a BurrTools file"))
    parents = [root]
    for _depth in range(limits.XML_DEPTH):
        parents = [child for parent in parents for child in parent if len(child)]
    if parents:
        raise PuzzleError(_("the XML is nested too deeply"))
    return root


def _unpacked(path: Path) -> bytes:
    limit = limits.BURRTOOLS_BYTES
    data = read_given(path, limit)
    if data.startswith(_GZIP):
        stream = zlib.decompressobj(16 + zlib.MAX_WBITS)
        try:
            data = stream.decompress(data, limit + 1)
        except zlib.error:
            raise PuzzleError(_("the compressed data is damaged")) from None
        if len(data) > limit:
            raise PuzzleError(_("the file unpacks to more than the limit of {limit} bytes", limit=limit))
        if not stream.eof:
            raise PuzzleError(_("the file is cut short"))
    return data
