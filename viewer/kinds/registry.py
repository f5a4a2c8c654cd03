"""The one place in this layer that tells the kinds of puzzle apart. The 3D parts are imported late."""

from typing import TYPE_CHECKING, Any

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.rules import Rules
from burrwood.viewer.kinds.fixed.messages import FixedMessages
from burrwood.viewer.kinds.free.messages import FreeMessages
from burrwood.viewer.kinds.pegs.messages import PegMessages
from burrwood.viewer.play.messages import Messages

if TYPE_CHECKING:
    from burrwood.viewer.play.context import PlayContext
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.scene.presenter import Presenter


def messages_for(rules: Rules[Any, Any]) -> Messages:
    if isinstance(rules, FixedAxes):
        return FixedMessages(rules)
    if isinstance(rules, FreeMoves):
        return FreeMessages(rules)
    assert isinstance(rules, PegSolitaire)
    return PegMessages(rules)


def presenter_for(rules: Rules[Any, Any]) -> "Presenter":
    from burrwood.viewer.kinds.fixed.presenter import FixedPresenter
    from burrwood.viewer.kinds.free.presenter import FreePresenter
    from burrwood.viewer.kinds.pegs.presenter import PegPresenter

    if isinstance(rules, FixedAxes):
        return FixedPresenter(rules)
    if isinstance(rules, FreeMoves):
        return FreePresenter(rules)
    assert isinstance(rules, PegSolitaire)
    return PegPresenter(rules)


def controller_for(context: "PlayContext") -> "Controller":
    from burrwood.viewer.kinds.fixed.controller import FixedController
    from burrwood.viewer.kinds.free.controller import FreeController
    from burrwood.viewer.kinds.pegs.controller import PegController

    if isinstance(context.session.rules, FixedAxes):
        return FixedController(context)
    return FreeController(context) if isinstance(context.session.rules, FreeMoves) else PegController(context)
