"""The comparison allows additions, and notices every other change."""

import pytest

from .comparison import differences

RELEASED = {"won": True, "pieces": [{"axis": "+x"}], "size_mm": 29.8, "proof": None}


def test_new_keys_are_allowed_at_any_depth():
    today = RELEASED | {"new": 1, "pieces": [{"axis": "+x", "wood": "oak"}]}
    assert list(differences(RELEASED, today)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"won": False},
        {"won": 1},
        {"pieces": []},
        {"pieces": [{}]},
        {"pieces": [{"axis": "-x"}]},
        {"pieces": [{"axis": "+x"}, {"axis": "+x"}]},
        {"size_mm": 29.9},
        {"proof": "table"},
    ],
)
def test_a_changed_value_is_reported(change):
    assert len(list(differences(RELEASED, RELEASED | change))) == 1


def test_a_key_that_was_null_must_still_be_there():
    assert list(differences({"proof": None}, {})) == [".proof is missing"]
