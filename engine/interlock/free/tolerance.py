"""How much play a puzzle needs before turning frees it."""

from bisect import bisect_left

from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turns import MOST_PLAY
from burrwood.engine.pace import Pace

_PLAYS = [hundredths / 100 for hundredths in range(round(100 * MOST_PLAY) + 1)]
_USUAL_PLAYS = (0.0, 0.1, 0.2, MOST_PLAY)


def play_needed(rules: FreeMoves, pace: Pace) -> float | None:
    """Return the least play, in hundredths, with which the pieces come wholly apart by slides and turns.

    Return None if `MOST_PLAY` is not enough. Raises `GaveUp`.
    """

    def comes_apart(play: float) -> bool:
        return all(Disassembler(rules.with_play(play)).splits(rules.whole, pace))

    # More play only adds moves, but it also slows the search, so the answer is approached from below.
    too_little = 0
    for play in _USUAL_PLAYS:
        enough = _PLAYS.index(play)
        if comes_apart(play):
            return _PLAYS[bisect_left(_PLAYS, True, too_little, enough, key=comes_apart)]
        too_little = enough + 1
    return None
