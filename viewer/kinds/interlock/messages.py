"""The texts that the two kinds of interlocking puzzle share."""

from collections.abc import Iterable

from burrwood.engine import BadMove
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turns import TurnBlocked
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import NoSuchPiece
from burrwood.engine.search import Hint
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.models.text import listed, plain_text
from burrwood.viewer.play.messages import Messages

_MOST_NAMED = 6


def numbers_of(pieces: Iterable[int]) -> str:
    """Return the numbers of pieces as a list in words. A long list is cut short."""
    numbers = [str(piece) for piece in sorted(pieces)]
    return listed(numbers) if len(numbers) <= _MOST_NAMED else ", ".join([*numbers[:_MOST_NAMED], "…"])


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

    def reason(self, hint: Hint[object], whole: bool) -> str:
        """Return what a hinted move is good for. A nudge tells only whom it makes room for."""
        from burrwood.engine.interlock.reasons import GetsPast, GoesFirst, MakesRoom  # No start waits for it.

        reason = hint.reason
        if isinstance(reason, MakesRoom):
            return _n(
                "That makes room for piece {others}.",
                "That makes room for pieces {others}.",
                len(reason.pieces),
                others=numbers_of(reason.pieces),
            )
        if isinstance(reason, GetsPast) and whole:
            return _n(
                "That opens a way past piece {others}.",
                "That opens a way past pieces {others}.",
                len(reason.pieces),
                others=numbers_of(reason.pieces),
            )
        if isinstance(reason, GoesFirst) and whole:
            return _n(
                "Later, piece {others} will be in the way.",
                "Later, pieces {others} will be in the way.",
                len(reason.pieces),
                others=numbers_of(reason.pieces),
            )
        return ""

    def blockers(self, obstacle: object) -> list[int]:
        """Return the pieces that blocked a move, or none for any other obstacle."""
        return list(obstacle.blockers) if isinstance(obstacle, Blocked | TurnBlocked) else []
