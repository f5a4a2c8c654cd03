"""Breadth-first search over single fixed-axis positions, with no pruning, as a reference for the solver."""

from collections import deque


def breadth_first(rules, starts):
    """Yield each position that can be reached from `starts` with its distance in moves, nearest first."""
    seen = set(starts)
    queue = deque((state, 0) for state in starts)
    yield from list(queue)
    while queue:
        state, moves = queue.popleft()
        for index in range(len(state)):
            before = state[:index]
            after = state[index + 1 :]
            for offset in rules.travel(state, index + 1):
                reached = (*before, offset, *after)
                if reached not in seen:
                    seen.add(reached)
                    queue.append((reached, moves + 1))
                    yield reached, moves + 1


def fewest_moves(rules, start, is_goal):
    """Return the distance to the nearest position that `is_goal` accepts, or None."""
    return next((moves for state, moves in breadth_first(rules, [start]) if is_goal(state)), None)
