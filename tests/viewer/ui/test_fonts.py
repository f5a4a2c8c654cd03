import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from burrwood.viewer.ui import fonts
from burrwood.viewer.ui.fonts import FontFile, SystemFonts
from support import ROOT

CHINESE = "鲁班锁"
ARABIC = "مكعب خشبي"


def has_chinese_font():
    if sys.platform in ("win32", "darwin"):
        return SystemFonts().find(CHINESE[0]) is not None
    return shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh-cn"])


needs_chinese_font = pytest.mark.skipif(not has_chinese_font(), reason="the system has no Chinese font")


def drawn(text):
    picture = Image.new("L", (300, 40))
    fonts.draw_text(ImageDraw.Draw(picture), (0, 30), text, 24, bold=True)
    return picture


@needs_chinese_font
def test_chinese_characters_are_drawn_each_with_its_own_shape():
    assert len({drawn(character).tobytes() for character in CHINESE}) == 3


@needs_chinese_font
def test_mixed_text_keeps_our_font_where_it_can_and_is_as_wide_as_it_is_measured():
    text = f"Nó {CHINESE} 2"
    before, chinese, after = fonts.runs(text, bold=True)
    assert [before[0], chinese[0], after[0]] == ["Nó ", CHINESE, " 2"]
    assert before[1] == after[1] != chinese[1]
    assert drawn(text).getbbox()[2] == pytest.approx(24 * fonts.text_width(text, bold=True), abs=3)


@pytest.mark.skipif(not SystemFonts().find(ARABIC[0]), reason="the system has no Arabic font")
def test_the_words_of_a_phrase_that_reads_from_the_right_keep_their_order():
    assert [run for run, _font in fonts.runs(f"Save {ARABIC}.toml", bold=True)] == ["Save ", ARABIC, ".toml"]
    assert [run for run, _font in fonts.runs(f"{ARABIC} 2", bold=True)] == [f"{ARABIC} 2"]


@needs_chinese_font
def test_a_standard_font_is_used_only_if_it_is_installed_and_has_the_character():
    chinese = SystemFonts().find(CHINESE[0]).path
    latin = fonts.runs("a", bold=False)[0][1].path
    assert SystemFonts(("not installed.ttf", latin, chinese)).find(CHINESE[0]) == FontFile(chinese)


def test_the_games_own_texts_never_need_a_font_of_the_system():
    sources = [
        *ROOT.glob("models/locales/*.po"),
        ROOT / "viewer/ui/keys.py",
        ROOT / "viewer/play/playback.py",
    ]
    characters = set("".join(path.read_text("utf-8") for path in sources))
    for bold in (False, True):
        own = SystemFonts([fonts.runs("a", bold)[0][1].path])
        assert [each for each in characters if not each.isascii() and not own.find(each)] == []


def test_without_fontconfig_no_font_is_found(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert SystemFonts(standard=()).find(CHINESE[0]) is None


def test_characters_that_no_font_has_cost_a_bounded_number_of_lookups(monkeypatch):
    asked = []
    no_answer = subprocess.CompletedProcess([], 0, stdout="")
    monkeypatch.setattr(subprocess, "run", lambda command, **_options: asked.append(command) or no_answer)
    system = SystemFonts(standard=())
    assert not any(system.find(chr(0x50000 + number)) for number in range(1000))
    assert 0 < len(asked) < 30
