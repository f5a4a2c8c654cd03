"""The modes of a peg board: another start, another goal, or both joined by "_".

| Part | Meaning |
|---|---|
| `empty-3-1` | The board starts full but for the hole (3,1). |
| `setup-1f0` | The game starts with these pegs. |
| `finish-4-4` | The last peg must end in (4,4). |
| `leave-1f0` | These pegs must be left. |
| `anywhere` | One peg in any hole wins, although the puzzle names a finish. |

Pegs are written as a hexadecimal number with a bit for each hole, the lowest first in reading order.
"""

import re

from burrwood.engine import BadMove
from burrwood.engine.pegs.grid import Hole, reading_order
from burrwood.engine.pegs.moves import NoSuchHole, parse_hole
from burrwood.engine.pegs.rules import Pegs, PegSolitaire
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD, ModeOptions

_PART = re.compile(r"(empty|finish)-([0-9]{1,4})-([0-9]{1,4})|(setup|leave)-([1-9a-f][0-9a-f]*)|anywhere")


def choose_mode(rules: PegSolitaire, options: ModeOptions) -> str:
    """Return the mode that `options` ask for. Raises `PuzzleError` if they do not suit the board."""
    if options.assemble:
        raise PuzzleError(_("only interlocking puzzles can be assembled"))
    wanted = rules
    if options.empty:
        hole = _typed_hole(rules, options.empty, _("--empty takes a hole, such as 4,4"))
        wanted = _with_vacancy(wanted, hole)
    if options.finish is not None:
        hole = _typed_hole(rules, options.finish, _("--finish takes a hole, such as 4,4"))
        wanted = _with_finish_hole(wanted, hole)
    return mode_between(rules, wanted)


def mode_between(rules: PegSolitaire, wanted: PegSolitaire) -> str:
    """Return the mode that turns a puzzle's own `rules` into `wanted`, a game on the same board."""
    parts = []
    if wanted.start != rules.start:
        empty = wanted.holes - wanted.start
        parts.append(_hole_part("empty", empty) or _pegs_part("setup", rules, wanted.start))
    if wanted.finish is None:
        parts += [] if rules.finish is None else ["anywhere"]
    elif wanted.finish != rules.finish:
        parts.append(_hole_part("finish", wanted.finish) or _pegs_part("leave", rules, wanted.finish))
    return "_".join(parts) or STANDARD


def rules_in(rules: PegSolitaire, mode: str) -> PegSolitaire:
    """Return the rules for a mode. Raises `PuzzleError` if the board has no such mode."""
    for part in mode.split("_"):
        match = _PART.fullmatch(part)
        if not match:
            raise PuzzleError(_("only interlocking puzzles can be assembled"))
        if match[1]:
            hole = int(match[2]), int(match[3])
            rules = _with_vacancy(rules, hole) if match[1] == "empty" else _with_finish_hole(rules, hole)
        elif match[4]:
            pegs = _read_pegs(rules, int(match[5], 16))
            rules = rules.with_start(pegs) if match[4] == "setup" else rules.with_finish(pegs)
        else:
            rules = rules.with_finish(None)
    return rules


def is_practice(rules: PegSolitaire, mode: str) -> bool:
    """Return whether a mode lets the player make the puzzle as easy as they like.

    A win in such a mode has its own record, but does not solve the puzzle.
    """
    return mode != STANDARD and (rules.finish is not None or "setup" in mode or "leave" in mode)


def _typed_hole(rules: PegSolitaire, text: str, complaint: str) -> Hole:
    try:
        return parse_hole(text, rules.numbered)
    except NoSuchHole as error:
        cause = _(
            "the board has no hole {number}, only 1 to {last}", number=error.number, last=len(rules.holes)
        )
        raise PuzzleError(cause) from None
    except BadMove:
        raise PuzzleError(complaint) from None


def _with_vacancy(rules: PegSolitaire, hole: Hole) -> PegSolitaire:
    if hole not in rules.holes or len(rules.holes) == 1:
        cause = _("the board has no hole to spare at ({column},{row})", column=hole[0], row=hole[1])
        raise PuzzleError(cause)
    return rules.with_vacancy(hole)


def _with_finish_hole(rules: PegSolitaire, hole: Hole) -> PegSolitaire:
    if hole not in rules.holes:
        raise PuzzleError(_("the board has no hole at ({column},{row})", column=hole[0], row=hole[1]))
    return rules.with_finish([hole])


def _hole_part(word: str, holes: Pegs) -> str | None:
    """Return the part of a mode that names a hole, or None unless `holes` are just one."""
    return "{}-{}-{}".format(word, *min(holes)) if len(holes) == 1 else None


def _pegs_part(word: str, rules: PegSolitaire, pegs: Pegs) -> str:
    bits = sum(1 << bit for bit, hole in enumerate(sorted(rules.holes, key=reading_order)) if hole in pegs)
    return f"{word}-{bits:x}"


def _read_pegs(rules: PegSolitaire, bits: int) -> Pegs:
    if bits.bit_length() > len(rules.holes):
        raise PuzzleError(_("the position has more holes than the board"))
    holes = sorted(rules.holes, key=reading_order)
    return frozenset(hole for bit, hole in enumerate(holes) if (bits >> bit) & 1)
