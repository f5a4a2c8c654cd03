from concurrent.futures import ThreadPoolExecutor

from burrwood.engine.interlock.generator.designer import Designer
from burrwood.engine.interlock.generator.fixed.space import FixedAxesSpace
from burrwood.engine.search import Budget
from support.guarantees import box


def design(space, level):
    with ThreadPoolExecutor(1) as threads:
        return Designer(space, 1, threads, Budget(300), lambda _level: None).of_level(level)


def test_a_design_that_fails_its_proof_is_never_offered():
    tried = []

    class FailsOnce(FixedAxesSpace):
        def prove(self, cut):
            tried.append(cut.shapes())
            return super().prove(cut) if len(tried) > 1 else None

    proved = design(FailsOnce(box(5, 5, 5), 3), 3)
    assert list(proved.rules.shapes) == tried[1] != tried[0]


def test_the_search_goes_on_past_designs_that_are_not_eligible():
    class Choosy(FixedAxesSpace):
        def is_eligible(self, cut):
            return len(cut.shapes()[0]) % 7 == 0

    proved = design(Choosy(box(5, 5, 5), 3), 3)
    assert proved.level == 3
    assert len(proved.rules.shapes[0]) % 7 == 0
