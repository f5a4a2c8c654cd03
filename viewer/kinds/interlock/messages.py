"""The texts that the two kinds of interlocking puzzle share."""

from burrwood.engine import BadMove
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import NoSuchPiece
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.models.text import plain_text
from burrwood.viewer.play.messages import Messages


class PieceMessages(Messages):
    """The part of `Messages` that is the same under fixed axes and under free moves."""

    _rules: FixedAxes | FreeMoves

    def size(self) -> str:
        """Return the number of pieces, in words."""
        return _n("{count} piece", "{count} pieces", len(self._rules.shapes))

    def picture(self) -> str:
        """Return the assembled puzzle as layers of characters, side by side."""
        rows = map("  ".join, zip(*layers_of(self._rules.shapes), strict=True))
        return "\n".join([_("Layers, from the bottom (z = 0) up:"), *rows])

    def tally(self, score: int) -> str:
        """Return a sentence that gives a number of moves."""
        return _n("{count} move.", "{count} moves.", score)

    def victory(self) -> str:
        """Return the sentence that announces a finished assembly or disassembly."""
        return _("Solved: it is whole again!") if self._rules.assembling else _("Solved: every piece is out!")

    def bad_move(self, error: BadMove) -> str:
        """Return the reply to text that is not a move, with the range of pieces if it names a wrong one."""
        if isinstance(error, NoSuchPiece):
            text = plain_text(error.text[:40])
            last = len(self._rules.shapes)
            return _('"{text}" names no piece: they run from 1 to {last}.', text=text, last=last)
        return super().bad_move(error)

    def blockers(self, obstacle: object) -> list[int]:
        """Return the pieces that blocked a slide, or none for any other obstacle."""
        return list(obstacle.blockers) if isinstance(obstacle, Blocked) else []
