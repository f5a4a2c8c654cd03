"""The shortest complete disassembly, where a search of bounded size can find and prove it.

Making each split as soon as possible is not always shortest overall, since a later split may leave the
rest in a better arrangement. Two facts keep the search for the true minimum small.

1. Every split adds one group, so n pieces always take n - 1 splitting moves. Only the other moves,
   called *slides* here even if they are turns, need to be counted.
2. A group needs at least as many slides as any subset of it, because a solution still works with
   some pieces removed.

A *core* is a group that remains when everything that can leave has left. If a position has no core, it
needs no slides. If it has one, it needs exactly as many as that core: no fewer by the second fact, and
no more because the other pieces can leave at once. So a breadth-first search over single cores, which
shrink as pieces leave, is exact.

A position with several cores needs at most the sum of their slides. It may need as few as the largest,
since one move can serve two cores while they are still together. The search uses the sum, and claims
a shortest solution only if no such position could lead to a shorter one.
"""

from contextlib import suppress
from typing import NamedTuple

from burrwood.engine.interlock.free.blocking import Arrangement, Blocking, arrangement, sub_arrangement
from burrwood.engine.interlock.free.disassembler import Disassembler, in_world
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move
from burrwood.engine.pace import Pace
from burrwood.engine.search import GaveUp

# Each arrangement met counts once for each of its pieces. The limit is on work and not on time, so
# that every machine gives the same answer.
MAX_WORK = 12_000
_TURNING_WORK = 30  # For each piece of an arrangement whose turns are looked for.
_NO_LIMIT = 1 << 30

_Node = tuple[Group, Arrangement]


class Line(NamedTuple):
    """Moves that win, and whether it is proved that no fewer do."""

    moves: tuple[Move, ...]
    shortest: bool


class _Result(NamedTuple):
    """The fewest slides found within a search's limit, if any, and a lower bound on every solution."""

    slides: tuple[Move, ...] | None
    lower_bound: int


class _TooMuchWork(Exception):
    """Raised by a search that has done `MAX_WORK`."""


class _SlideSearch:
    """A search for the fewest slides that take one group apart. The group must be known to come apart."""

    def __init__(self, disassembler: Disassembler, pace: Pace) -> None:
        self._disassembler = disassembler
        self._pace = pace
        self._blockings: dict[Group, Blocking] = {}
        self._solved_cores: dict[_Node, _Result] = {}
        self._work = 0

    def run(self, group: Group, start: Arrangement, limit: int) -> _Result:
        """Look for a solution with fewer than `limit` slides. Raises `_TooMuchWork` or `GaveUp`."""
        best = None
        lower_bound = limit
        graphs = {group: {start: self._blocking(group).graphs(start)}}  # Of every arrangement met.
        layer: list[tuple[_Node, tuple[Move, ...]]] = [((group, start), ())]
        while layer:
            to_expand = []
            for (group, positions), slides in layer:
                self._pace.tick(1)
                cores = [
                    (core, positions if core == group else sub_arrangement(group, positions, core))
                    for core in self._blocking(group).cores(graphs[group][positions])
                ]
                if len(cores) == 1:
                    core, core_positions = cores[0]
                    known = graphs.setdefault(core, {})
                    if core == group:
                        to_expand.append((cores[0], slides))
                    elif core_positions not in known:
                        known[core_positions] = self._blocking(core).graphs(core_positions)
                        to_expand.append((cores[0], slides))
                elif len(slides) + bool(cores) < limit:
                    results = [self._solve_core(core) for core in cores]
                    hardest = max((result.lower_bound for result in results), default=0)
                    lower_bound = min(lower_bound, len(slides) + hardest)
                    for result in results:
                        assert result.slides is not None, "a part of a group that comes apart does so too"
                        slides += result.slides
                    if len(slides) < limit:
                        best = slides
                        limit = len(slides)
            layer = [
                successor
                for node, slides in to_expand
                if len(slides) + 1 < limit
                for successor in self._successors(node, slides, graphs[node[0]])
            ]
        return _Result(best, lower_bound)

    def _successors(
        self, core: _Node, slides: tuple[Move, ...], known: dict[Arrangement, int]
    ) -> list[tuple[_Node, tuple[Move, ...]]]:
        """Return the new arrangements one slide from `core`, each with all the slides that lead to it."""
        group, positions = core
        successors: list[tuple[_Node, tuple[Move, ...]]] = []
        blocking = self._blocking(group)
        for sliding, reached in blocking.successors(positions, known, self._pace.tick):
            self._count(len(group) * len(reached))
            for there, distance in reversed(reached):
                successors.append(((group, there), (*slides, sliding.shift(distance))))
        self._count(len(group) * _TURNING_WORK * blocking.may_turn)
        for turn, there in blocking.turned(positions, known, self._pace.tick):
            successors.append(((group, there), (*slides, turn)))
        return successors

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise _TooMuchWork

    def _solve_core(self, core: _Node) -> _Result:
        if core not in self._solved_cores:
            self._solved_cores[core] = self.run(*core, _NO_LIMIT)
        return self._solved_cores[core]

    def _blocking(self, group: Group) -> Blocking:
        if group not in self._blockings:
            self._blockings[group] = self._disassembler.blocking(group)
        return self._blockings[group]


def shortest_disassembly(
    rules: FreeMoves, disassembler: Disassembler, state: Layout, pace: Pace
) -> Line | None:
    """Return the shortest way found to take `state` apart, or None if it cannot be done.

    This starts from the line that makes each split as soon as possible. Raises `GaveUp` if the
    budget runs out.
    """
    splits = list(disassembler.splits(state, pace))
    if not all(splits):
        return None
    moves = tuple(move for split in splits for move in split)
    if rules.bundles:
        # The number of splits depends on which pieces stay together, so the argument above fails.
        return Line(moves, shortest=len(moves) < 2)

    # Different groups cannot move together, so each is a problem of its own.
    shortest = True
    for group in state.groups:
        slide_count = sum(move.distance is not None and move.pieces[0] in group for move in moves)
        if slide_count == 0 or _all_slides_come_first(moves, group, slide_count):
            continue
        if disassembler.search_size(state, group) * len(group) > MAX_WORK:
            shortest = False  # The search would reach its limit before the first split.
            continue
        is_proved = False
        with suppress(_TooMuchWork, GaveUp):
            found = _SlideSearch(disassembler, pace).run(group, arrangement(state, group), slide_count)
            if found.slides is not None:
                shorter = _with_splits(rules, disassembler, state, group, found.slides)
                moves = _replace_moves_of(group, moves, shorter)
                slide_count = len(found.slides)
            is_proved = found.lower_bound >= slide_count
        pace.tick()  # A search that ran out of memory is merely unproved, but one out of time must stop.
        shortest = shortest and is_proved
    return Line(moves, shortest)


def _all_slides_come_first(moves: tuple[Move, ...], group: Group, slide_count: int) -> bool:
    """Return whether `group` makes no slide after its first split, in which case none can be saved."""
    own_moves = [move for move in moves if move.pieces[0] in group]
    return all(move.distance is not None for move in own_moves[:slide_count])


def _replace_moves_of(group: Group, moves: tuple[Move, ...], new: list[Move]) -> tuple[Move, ...]:
    """Return `moves` with `new` in place of those of `group`, from where the first of them stood."""
    first = next(index for index, move in enumerate(moves) if move.pieces[0] in group)
    return (*moves[:first], *new, *(move for move in moves[first:] if move.pieces[0] not in group))


def _with_splits(
    rules: FreeMoves, disassembler: Disassembler, state: Layout, group: Group, slides: tuple[Move, ...]
) -> list[Move]:
    """Return all the moves that take `group` apart: `slides`, and each split as soon as it can be made."""
    moves: list[Move] = []

    def play(seen: Move, part: Group) -> None:
        nonlocal state
        moves.extend(in_world([seen], state, part))
        state, _ = rules.apply(state, moves[-1])

    def split_fully(part: Group) -> None:
        blocking = disassembler.blocking(part)
        if split := blocking.way_out(blocking.graphs(arrangement(state, part))):
            play(split, part)
            split_fully(part - Group(split.pieces))
            split_fully(Group(split.pieces))

    split_fully(group)
    for slide in slides:
        play(slide, state.group_of(slide.pieces[0]))
        split_fully(state.group_of(slide.pieces[0]))
    return moves
