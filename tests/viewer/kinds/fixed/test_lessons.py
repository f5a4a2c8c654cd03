from support.driver import Driver


def follow(driver, *keys_of_steps):
    for number, keys in enumerate(keys_of_steps, 1):
        assert f"{number}/{len(keys_of_steps)}" in driver.words
        driver.keys(*keys)
    assert not driver.settle().screen.tutorial.active


def test_the_first_lesson_moves_on_as_each_thing_is_done_and_is_given_once():
    follow(Driver("interlock-3", lessons=True), ["left"], "1", "+", "3e", "1e", "u")
    assert not Driver("interlock-3", lessons=True).screen.tutorial.active


def test_assembly_has_its_own_lesson_on_any_puzzle():
    follow(Driver("interlock-4", lessons=True).keys("b"), "1", "i", "2-", "-")
    assert not Driver("interlock-3", lessons=True).keys("b").settle().screen.tutorial.active
