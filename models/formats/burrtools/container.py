"""From the bytes of a BurrTools file to its XML tree, refusing early whatever would be costly."""

import re
import zlib
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import errors

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.formats.burrtools.detection import GZIP_MARK
from burrwood.models.i18n import _
from burrwood.models.text import decode

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# A declaration that can be read a byte at a time is wrong if it names UTF-16, and UTF-8 needs none.
_DECLARED_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]{0,200}?encoding\s*=\s*["'](?!(?i:utf))([\w.-]{1,40})["']"""
)
_ENDED_EARLY = {errors.codes[errors.XML_ERROR_NO_ELEMENTS], errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN]}


def read_tree(path: Path) -> ElementTree.Element:
    """Return the root of a file's XML. Raises `PuzzleError` with the cause but not the path."""
    data = _unpacked(path)
    declared = _DECLARED_ENCODING.match(data)
    text = decode(data, declared[1].decode() if declared else "").lstrip("\ufeff \t\n")
    if not text:
        raise PuzzleError(_("the file is empty"))
    if not text.startswith("<"):
        raise PuzzleError(_("this is not a BurrTools file"))
    if "<!DOCTYPE" in text:  # Only there can XML declare entities, which could expand without end.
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
    parents = [root]  # the elements at one depth that have children
    for _depth in range(limits.XML_DEPTH):
        parents = [child for parent in parents for child in parent if len(child)]
    if parents:
        raise PuzzleError(_("the XML is nested too deeply"))
    return root


def _unpacked(path: Path) -> bytes:
    """Return the bytes of a file, which are unpacked if it is gzipped. Raises `PuzzleError`."""
    limit = limits.BURRTOOLS_BYTES
    data = read_given(path, limit)
    if data.startswith(GZIP_MARK):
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
