from burrwood.engine.interlock.generator.rng import SplitMix64


def test_the_first_draw_is_the_published_one():
    assert SplitMix64(0).below(2**64) == 0xE220A8397B1DCDAF


def test_taking_empties_a_list_in_a_shuffled_order():
    rng = SplitMix64(1)
    items = list(range(20))
    taken = [rng.take(items) for _ in range(20)]
    assert items == []
    assert taken != sorted(taken)
    assert sorted(taken) == list(range(20))
