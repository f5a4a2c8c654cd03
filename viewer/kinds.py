"""The one place in this layer that tells the kinds of puzzle apart. The 3D parts are imported late."""

from typing import TYPE_CHECKING, Any

from burrwood.engine.interlock.fixed import FixedAxes
from burrwood.engine.interlock.free import FreeMoves
from burrwood.engine.pegs.solitaire import PegSolitaire
from burrwood.engine.rules import Rules
from burrwood.viewer.interlock.fixed.words import FixedWording
from burrwood.viewer.interlock.free.words import FreeWording
from burrwood.viewer.pegs.words import PegWording
from burrwood.viewer.wording import Wording

if TYPE_CHECKING:
    from burrwood.viewer.interface.playing.bench import Bench
    from burrwood.viewer.interface.playing.hands import Hands
    from burrwood.viewer.space.stage import Stage


def wording_for(rules: Rules[Any, Any]) -> Wording:
    if isinstance(rules, FixedAxes):
        return FixedWording(rules)
    if isinstance(rules, FreeMoves):
        return FreeWording(rules)
    assert isinstance(rules, PegSolitaire)
    return PegWording(rules)


def stage_for(rules: Rules[Any, Any]) -> "Stage":
    from burrwood.viewer.interlock.fixed.stage import FixedStage
    from burrwood.viewer.interlock.free.stage import FreeStage
    from burrwood.viewer.pegs.stage import PegStage

    if isinstance(rules, FixedAxes):
        return FixedStage(rules)
    if isinstance(rules, FreeMoves):
        return FreeStage(rules)
    assert isinstance(rules, PegSolitaire)
    return PegStage(rules)


def hands_for(bench: "Bench") -> "Hands":
    from burrwood.viewer.interlock.fixed.hands import FixedHands
    from burrwood.viewer.interlock.free.hands import FreeHands
    from burrwood.viewer.pegs.hands import PegHands

    if isinstance(bench.session.rules, FixedAxes):
        return FixedHands(bench)
    return FreeHands(bench) if isinstance(bench.session.rules, FreeMoves) else PegHands(bench)
