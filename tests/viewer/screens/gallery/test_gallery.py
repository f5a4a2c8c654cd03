"""The gallery, as a player meets it."""

import time
from datetime import date, datetime, timedelta

import pytest

from burrwood.models import catalogue, load, solve
from burrwood.models.generation import daily
from burrwood.models.i18n import _, languages
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.session import Session
from burrwood.models.storage.progress import Star
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.gallery import cards
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Icon, Lettering
from support.driver import Driver
from support.layout import check_layout
from support.puzzles import GATE, write_puzzle


@pytest.fixture
def today():
    """The date, which lasts the test, as the last minute of a day is waited out."""
    now = datetime.now()
    if (now.hour, now.minute) == (23, 59):
        time.sleep(61 - now.second)
    return date.today()


def win(profile, puzzle_id, *stars, mode=STANDARD):
    """Record a win without playing it."""
    puzzle = load(puzzle_id)
    profile.progress.note_position(puzzle.id, fingerprint(puzzle), mode, False)
    profile.progress.note_win(fingerprint(puzzle), mode, 999, {Star.SOLVED, *stars})


def icons(driver, card, name):
    """Return the colours of the icons called `name` on a card, from left to right."""
    ui = driver.settle().app.canvas
    rect = ui.named(card).rect
    return [each.colour for each in ui.paints if each.content == Icon(name) and rect.holds(*each.rect.centre)]


def stars(driver, card):
    return "".join("*" if colour == theme.BRASS else "-" for colour in icons(driver, card, "big star"))


def is_in_sight(driver, name):
    control = driver.app.canvas.named(name)
    return control.clip.holds(*control.rect.centre)


def test_a_newcomer_is_shown_where_to_start_and_a_returning_player_where_to_go_on():
    assert "Start here: Crossroads" in Driver().words
    Driver("peg-full").play("4,2-4,4")
    driver = Driver()
    assert "Full board 32 pegs · Hard In progress" in driver.words
    assert "Knot 6 pieces · Gentle New" in driver.words
    assert "Continue: Full board" in driver.words
    assert driver.keys("tab").app.input_state.focus == "default"
    assert len(driver.keys("enter").game.state) == 31


def test_after_a_win_the_gallery_offers_the_next_puzzle_that_is_not_solved(profile):
    second, third = catalogue.RISING[1:3]
    win(profile, second)
    driver = Driver("interlock-3").play(*map(str, solve("interlock-3").moves))
    assert driver.game.won
    driver = Driver()
    assert f"Next: {catalogue.title(catalogue.load(third))}" in driver.words
    assert driver.keys("enter").app.screen.context.session.puzzle.id == third


def test_cards_show_stars_with_those_of_assembly_apart_and_a_tick_for_all(profile):
    win(profile, "interlock-3", Star.NO_HINTS, Star.PAR)
    win(profile, "interlock-4", Star.PAR)
    win(profile, "interlock-6", Star.NO_HINTS, Star.PAR, mode=ASSEMBLE)
    driver = Driver()
    assert [stars(driver, each) for each in catalogue.INTERLOCKING] == ["***", "*-*", "---***"]
    assert [len(icons(driver, each, "check")) for each in catalogue.INTERLOCKING] == [1, 0, 0]
    assert stars(driver, "peg-full") == ""
    assert driver.app.canvas.named("interlock-6").tip == "Assembly: Solved, no hints, fewest moves."


def test_the_gallery_is_as_it_was_left_and_the_keyboard_starts_in_sight():
    driver = Driver().keys("4")
    place = driver.app.canvas.named("peg-french").rect
    driver.keys("enter", "p")
    assert driver.app.canvas.named("peg-french").rect == place
    assert is_in_sight(driver, driver.keys("right").app.input_state.focus)
    assert is_in_sight(driver, "peg-french")


def test_one_key_goes_through_every_chapter_and_no_puzzle_of_ours_is_solved_for_its_card(monkeypatch):
    monkeypatch.delattr(cards, "rate")
    driver = Driver()
    for campaign in catalogue.CAMPAIGNS:
        for chapter in campaign.chapters:
            assert driver.keys("3").app.input_state.focus == chapter.ids[0]
            assert catalogue.IDEAS[chapter.ids[0]] not in driver.words
    assert driver.keys("3").app.input_state.focus == catalogue.CAMPAIGN[0]


def test_a_campaign_opens_at_the_chapter_that_is_due_and_each_is_a_click_away(profile):
    first, second, *_others = catalogue.WORKSHOP.chapters
    for puzzle_id in (*first.ids, second.ids[0]):
        win(profile, puzzle_id)
    driver = Driver()
    assert f"Campaigns 7/{sum(len(each.ids) for each in catalogue.CAMPAIGNS)}" in driver.words
    assert "1 of 6 solved Chapter 2" in driver.press("section 3").words
    assert "The workshop Each piece slides along one axis. 7/30" in driver.press("chapter 2 to 1").words
    wanted = catalogue.PEG_PROBLEMS.chapters[2].ids[1]
    driver.press("campaign 3").press("chapter 1 to 3").press(wanted)
    assert driver.context.session.puzzle.id == wanted
    assert Driver().keys("3").app.input_state.focus == catalogue.PEG_CAMPAIGN[0]


def test_the_card_of_the_day_asks_for_its_real_picture_and_is_continued(today):
    puzzle_id = daily.id_of("peg", today)
    driver = Driver().press("section 2")
    assert [puzzle.id for puzzle in driver.app.thumbnails.wanted.values()] == [puzzle_id]
    driver.press(puzzle_id).settle().play(daily.peg_game(today).moves[0])
    later = Driver()
    assert "Continue: Pegs of the day" in later.words
    assert later.keys("enter").settle().game.state == driver.game.state
    assert later.profile.shelf.ids == []


def test_solving_a_missed_day_mends_the_streak(profile, today):
    assert "Solve one to start a streak" in Driver().keys("2").words
    for days_ago in (0, 2):
        win(profile, daily.id_of("peg", today - timedelta(days_ago)))
    driver = Driver().keys("2")
    assert "A streak of 1 day" in driver.words
    yesterday = today - timedelta(1)
    driver.press(f"day {yesterday}").press(daily.id_of("peg", yesterday)).settle()
    assert "A streak of 3 days" in driver.play(*daily.peg_game(yesterday).moves).keys("p").words


def test_the_calendar_reaches_an_earlier_month_and_no_later_day(today):
    driver = Driver().keys("d")
    assert driver.app.canvas.named("month after").action is None
    offered = [
        each.name for each in driver.app.canvas.controls if each.action and each.name.startswith("day ")
    ]
    assert offered == [f"day {today.replace(day=day)}" for day in range(1, today.day + 1)]
    day = (today.replace(day=1) - timedelta(1)).replace(day=10)
    driver.press("month before").press(f"day {day}").keys("right", "enter")
    assert driver.settle().context.session.puzzle.id == daily.id_of("peg", day)


def test_a_puzzle_from_a_pipe_is_not_offered_in_a_later_run(profile, tmp_path):
    Session(profile, load("interlock-4"), STANDARD)
    profile.progress.note_position("/dev/fd/63", "0123456789abcdef", STANDARD, True)
    assert "Continue: Strongbox" in Driver().words


@pytest.mark.parametrize("size", [SMALLEST, (1280, 800)])
def test_a_long_shelf_neither_hides_the_seven_nor_is_loaded_until_seen(profile, tmp_path, size):
    for number in range(40):
        profile.shelf.add(load(write_puzzle(tmp_path / f"{number}.toml", **GATE, name=f"Mine {number}")))
    driver = Driver(size=size)
    assert all(driver.app.canvas.named(each).rect.bottom < size[1] for each in catalogue.IDS[:7])
    assert len(driver.screen._cards) < 13
    assert "Mine 39" in driver.keys("5", *["pagedown"] * 10).words
    assert "Mine 39" not in driver.press(f"unshelve {profile.shelf.ids[-1]}").words


@pytest.mark.parametrize("size", [SMALLEST, (1280, 800)])
@pytest.mark.parametrize("language", languages())
def test_no_text_overlaps_or_is_cut_off(profile, language, size):
    win(profile, "interlock-3", Star.PAR)
    win(profile, "interlock-3", mode=ASSEMBLE)
    driver = Driver(size=size, language=language)
    chapters = sum(len(campaign.chapters) for campaign in catalogue.CAMPAIGNS)
    for key in ("1", "2", *"3" * chapters, "4", "5", "d"):
        ui = driver.keys(key).settle().app.canvas
        # This label ends in an ellipsis without having been shortened.
        ui.paints[:] = [each for each in ui.paints if each.content != Lettering(_("Open file…"), theme.LABEL)]
        check_layout(ui)


def test_a_card_on_the_shelf_leads_to_the_studio_unless_it_is_a_peg_board(profile, tmp_path):
    pieces = load(write_puzzle(tmp_path / "gate.toml", **GATE))
    board = load(write_puzzle(tmp_path / "board.toml", board=["oo.o"]))
    profile.shelf.add(pieces)
    profile.shelf.add(board)
    driver = Driver().keys("5").settle()
    assert driver.app.canvas.named(f"unshelve {board.id}")
    assert not driver.app.canvas.named(f"edit {board.id}")
    assert type(driver.press(f"edit {pieces.id}").screen).__name__ == "EditorScreen"
