import pytest

from burrwood.models import catalogue, load, solve
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.sound.sounds import Effect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Icon
from support.driver import Driver
from support.layout import check_layout

AT_PAR = ["1++", "2+", "3++", "2++"]
MUSIC = (Effect.NOTE, Effect.CHORD)


def stars(driver):
    """Return whether each star on the screen is lit, from left to right."""
    paints = driver.app.canvas.paints
    return [paint.colour == theme.BRIGHT_BRASS for paint in paints if paint.content == Icon("big star")]


def about_to_win():
    driver = Driver("interlock-3").play(*AT_PAR[:-1])
    driver.context.act(AT_PAR[-1])
    return driver


def music(heard):
    return [sound.effect for sound, _pose in heard if sound.effect in MUSIC]


@pytest.mark.parametrize(
    ("keys", "detour", "lit"),
    [
        ([], [], [True, True, True]),
        (["h"], [], [True, False, True]),
        ([], ["1+", "1-"], [True, True, False]),
        (["h"], ["1+", "1-"], [True, False, False]),
    ],
)
def test_the_stars_are_for_solving_for_no_hints_and_for_par(keys, detour, lit):
    assert stars(Driver("interlock-3").keys(*keys).settle().play(*detour, *AT_PAR)) == lit


def test_show_me_earns_no_star_and_no_chord():
    driver = Driver("interlock-3").keys("shift+h")
    assert music(driver.listen(0.25)) == [Effect.NOTE]
    assert stars(driver) == [False, False, False]


@pytest.mark.parametrize("puzzle_id", ["acorn", "peg-three-purge"])
def test_the_idea_of_a_puzzle_is_first_told_by_its_win(puzzle_id):
    idea = catalogue.IDEAS[puzzle_id]
    driver = Driver(puzzle_id)
    assert idea not in driver.keys("f3").words
    assert idea in driver.keys("escape").play(*solve(load(puzzle_id)).moves).words
    assert idea in driver.keys("r", "f3").words


@pytest.mark.parametrize("language", languages())
def test_the_card_after_show_me_starts_a_game_of_ones_own(language):
    driver = Driver("acorn", SMALLEST, language).keys("shift+h").settle()
    check_layout(driver.app.canvas)
    driver.press("try yourself").play(*solve(load("acorn")).moves)
    assert stars(driver) == [True, True, True]
    assert not driver.app.canvas.named("try yourself")


def test_each_star_arrives_with_its_note_once_the_pieces_are_at_rest():
    driver = about_to_win()
    arrivals = []
    while driver.app.due_in is not None:
        driver.step(0.05)
        assert not (stars(driver) and driver.context.motion.moving)
        arrivals += [
            (sound.effect, sum(stars(driver))) for sound in driver.app.sounds if sound.effect in MUSIC
        ]
        driver.app.sounds.clear()
    assert arrivals == [(Effect.NOTE, 1), (Effect.NOTE, 2), (Effect.CHORD, 3)]


def test_with_reduced_motion_the_stars_and_the_chord_come_at_once():
    driver = about_to_win()
    driver.profile.settings.reduce_motion = True
    driver.step(0.01)
    assert stars(driver) == [True, True, True]
    assert [sound.effect for sound in driver.app.sounds if sound.effect in MUSIC] == [Effect.CHORD]
    assert not driver.screen.hud.victory.is_animating


def test_a_win_that_is_redone_or_resumed_has_its_stars_but_no_celebration():
    driver = about_to_win().keys("u", "ctrl+y")
    assert music(driver.listen(0.25)) == []
    assert stars(driver) == [True, True, True]
    driver.app.open("interlock-3")
    assert music(driver.listen(0.25)) == []
    assert stars(driver) == [True, True, True]
