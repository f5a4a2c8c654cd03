from burrwood.models.events import Moved
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected
from burrwood.viewer.play.tutorial import MOVES_TO_LEARN, Tips, Tutorial
from burrwood.viewer.ui.widgets import Message
from support.driver import Driver

TIP = Message("Drag it.", tip="drag it")


class Teacher:
    """Stands in for a controller with a lesson of its own."""

    lesson_name = "new lesson"

    def lesson(self):
        return [
            Step(Moved, lambda: "Move piece 2.", accepts=lambda event: event.move.piece == 2),
            Step(Selected, lambda: "Select a piece."),
            Step(Moved, lambda: "Move again."),
        ]


def test_a_step_waits_for_an_event_that_it_accepts_and_an_early_selection_counts():
    driver = Driver("interlock-3")
    tutorial = Tutorial(driver.context, Teacher())
    driver.keys("1", "e")
    tutorial.advance()
    assert tutorial.message().text == "1/3 · Move piece 2."
    driver.play("2+")
    tutorial.advance()
    assert "Move piece 2" not in (tutorial.message() or Message("")).text


def test_a_new_lesson_is_due_to_a_player_who_had_the_old_ones_and_is_given_once():
    tutorial = Tutorial(Driver("interlock-3").context, Teacher())
    assert tutorial.active
    tutorial.finish()
    assert not Tutorial(Driver("interlock-3").context, Teacher()).active


def test_skipping_the_first_lesson_stores_it_under_its_old_name():
    Driver("interlock-3", lessons=True).press("skip")
    assert Driver(lessons=True).profile.progress.lessons == {"interlock"}


def test_a_tip_stops_for_good_after_a_few_moves_but_other_messages_go_on():
    driver = Driver("interlock-3")
    tips = Tips(driver.context)
    for _ in range(MOVES_TO_LEARN):
        assert tips.unless_learnt(TIP) == TIP
        driver.play("1+")
    assert tips.unless_learnt(TIP) is None
    assert Tips(Driver("interlock-4").context).unless_learnt(TIP) is None
    assert tips.unless_learnt(Message("Blocked.")) == Message("Blocked.")


def test_a_tip_that_was_never_seen_is_not_learnt():
    driver = Driver("interlock-3")
    tips = Tips(driver.context)
    driver.play(*["1+"] * MOVES_TO_LEARN)
    assert tips.unless_learnt(TIP) == TIP
