"""Reads a booklet back."""

from pypdf import PdfReader


def read(result):
    """Return the PDF, and all its words on one line."""
    reader = PdfReader(result.file, strict=True)
    assert len(reader.pages) == result.pages
    lines = []
    for page in reader.pages:
        page.extract_text(visitor_text=lambda text, *_place: lines.append(text))
    return reader, " ".join(" ".join(lines).split())
