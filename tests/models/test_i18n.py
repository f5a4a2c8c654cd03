"""Translation, and the choice of a language."""

import re
import shutil

import polib
import pytest

from burrwood.models import i18n
from burrwood.models.i18n import _, _n, languages, system_language, use_language
from support.texts import source_texts

TRANSLATED = languages()[1:]


def blanks(text):
    """Return the blanks that a translation must keep. A refusal may leave out where the piece stands."""
    return sorted(re.findall(r"\{[^}]*\}", text.replace("blocked at {offset}", "blocked")))


@pytest.mark.parametrize("tag", TRANSLATED)
def test_every_text_is_translated_with_its_blanks_and_none_is_left_over(tag):
    entries = {entry.msgid: entry for entry in polib.pofile(str(i18n.CATALOGUES / f"{tag}.po"))}
    assert {text: entry.msgid_plural or None for text, entry in entries.items()} == source_texts()
    for text, entry in entries.items():
        assert entry.translated(), text
        for form in entry.msgstr_plural.values() or [entry.msgstr]:
            assert blanks(form) == blanks(text), text


def test_portuguese_has_its_plurals_and_the_agreed_terms():
    use_language("pt-BR")
    assert [_n("{count} piece", "{count} pieces", count) for count in (1, 2)] == ["1 peça", "2 peças"]
    assert _("Peg solitaire") == "Resta Um"
    assert _("Interlocking puzzles") == "Quebra-cabeças de encaixe"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt-BR"),
        ({"LANG": "pt_PT"}, "pt-BR"),
        ({"LANG": "pt_BR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "de:pt"}, "pt-BR"),
        ({"LANG": "ja_JP"}, "en"),
    ],
)
def test_the_system_language_is_followed(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == expected


def test_a_third_language_needs_only_a_catalogue(tmp_path, monkeypatch):
    path = shutil.copy(i18n.CATALOGUES / "pt-BR.po", tmp_path / "eo.po")
    path.write_text(path.read_text("utf-8").replace('"Desfazer"', '"Malfari"'), "utf-8")
    monkeypatch.setattr(i18n, "CATALOGUES", tmp_path)
    use_language("eo")
    assert languages() == ["en", "eo"]
    assert _("Undo") == "Malfari"
