"""Interlocking puzzles in words and as JSON."""

from typing import Any

from burrwood.engine import BadMove
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import NoSuchPiece
from burrwood.engine.search import Hint
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.models.text import plain_text
from burrwood.viewer.play.messages import Messages


class PieceMessages(Messages):
    """What both sets of rules share."""

    _rules: FixedAxes | FreeMoves

    def size(self) -> str:
        return _n("{count} piece", "{count} pieces", len(self._rules.shapes))

    def picture(self) -> str:
        rows = map("  ".join, zip(*layers_of(self._rules.shapes), strict=True))
        return "\n".join([_("Layers, from the bottom (z = 0) up:"), *rows])

    def tally(self, score: int) -> str:
        return _n("{count} move.", "{count} moves.", score)

    def victory(self) -> str:
        return _("Solved: it is whole again!") if self._rules.assembling else _("Solved: every piece is out!")

    def bad_move(self, error: BadMove) -> str:
        if isinstance(error, NoSuchPiece):
            text, last = plain_text(error.text[:40]), len(self._rules.shapes)
            return _('"{text}" names no piece: they run from 1 to {last}.', text=text, last=last)
        return super().bad_move(error)

    def blockers(self, obstacle: object) -> list[int]:
        return list(obstacle.blockers) if isinstance(obstacle, Blocked) else []

    def hint_data(self, hint: Hint[Any]) -> dict[str, object]:
        return {"remaining": hint.remaining}
