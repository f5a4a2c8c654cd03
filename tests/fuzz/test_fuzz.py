import pytest
from fuzz.fuzzer import verdicts
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_mangled_input_works_or_gives_our_error(name, tmp_path):
    assert verdicts(name, 300, tmp_path) == {True, False}
