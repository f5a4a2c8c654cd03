import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from burrwood.models.text import decode, listed, plain_text

NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=80)
LATIN_NAMES = st.text("aãçéÉõñœ€½“”’…×ß 5", max_size=80)
FILE = 'format = 1\nkind = "peg"\nname = "{name}"\nboard = [\n{rows}]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@settings(max_examples=100)
@given(name=NAMES, rows=st.sampled_from([1, 400]))
@example(name="€5", rows=1)
@example(name="é" * 30, rows=1)
@example(name="coding: cp1252 é", rows=1)
def test_any_name_in_unicode_reads_back(encoding, name, rows):
    text = FILE.format(name=name, rows='  "oo.",\n' * rows)
    assert decode(text.encode(encoding)) == text


@settings(max_examples=100)
@given(name=LATIN_NAMES, rows=st.sampled_from([1, 400]))
def test_a_name_reads_back_from_a_file_in_windows_1252(name, rows):
    text = FILE.format(name=name, rows='  "oo.",\n' * rows)
    data = text.encode("cp1252")
    assume(text.isascii() or "\ufffd" in data.decode("utf-8", "replace"))
    assert decode(data) == text


def test_a_file_in_an_encoding_that_we_do_not_know_keeps_its_plain_letters():
    text = decode(FILE.format(name="Maçã", rows="").encode("mac_roman"))
    assert text.startswith('format = 1\nkind = "peg"\nname = "Ma')
    assert text.endswith('"\nboard = [\n]\n')


@pytest.mark.parametrize(
    ("name", "encoding"), [("Узел", "windows-1251"), ("鲁班锁", "GB2312"), ("Węzeł", "ISO-8859-2")]
)
def test_a_declared_encoding_counts(name, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n<puzzle><problem name="{name}"/></puzzle>'
    assert decode(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("declared", ["UTF-8", "no-such-encoding", "zlib"])
def test_a_wrong_declaration_does_not_stop_the_reading(declared):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n<puzzle><problem name="Maçã"/></puzzle>'
    assert decode(text.encode("cp1252"), declared) == text


def test_every_kind_of_line_end_becomes_a_plain_one():
    assert decode(b"a\r\nb\rc\n") == "a\nb\nc\n"


def test_an_empty_file_is_empty_text():
    assert decode(b"") == decode(b"\xef\xbb\xbf") == ""


def test_plain_text_has_no_escape_sequence_or_line_break():
    assert plain_text("a\x1b[2J\n\u202eb") == "a [2J b"


def test_items_are_listed_as_in_a_sentence():
    assert listed(["1"]) == "1"
    assert listed(["1", "2", "3"]) == "1, 2 and 3"
