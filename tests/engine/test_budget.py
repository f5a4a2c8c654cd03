import time

import pytest

from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, Compiling, GaveUp


def test_a_child_ends_with_its_parent_and_not_the_other_way():
    parent = Budget()
    parent.child().cancel()
    with pytest.raises(GaveUp):
        parent.child(-1).spend(0)
    grandchild = parent.child().child()
    grandchild.spend(0)
    parent.cancel()
    with pytest.raises(GaveUp):
        grandchild.spend(0)


def test_a_parent_counts_the_positions_of_its_children_once():
    parent = Budget()
    child = parent.child()
    child.spend(3)
    Pace(child).tick(4)
    child.spend(0)
    parent.child().spend(10)
    assert (child.visited, parent.visited) == (7, 17)


def test_progress_reaches_the_parent_and_its_pulse():
    seen = []
    parent = Budget(pulse=lambda budget: seen.append((budget.progress(Compiling), budget.progress(int))))
    child = parent.child()
    child.report(1)
    child.report(Compiling())
    child.report(2)
    child.withdraw(Compiling)
    assert seen == [(None, 1), (Compiling(), 1), (Compiling(), 2), (None, 2)]


def test_an_uncharged_wait_costs_neither_a_budget_nor_its_parent(monkeypatch):
    now = 0
    monkeypatch.setattr(time, "perf_counter", lambda: now)
    parent = Budget(10)
    child = parent.child(5)
    now = 1
    with child.uncharged():
        with child.uncharged():
            now = 50
        now = 100
        child.spend(0)
    now = 102
    assert (parent.seconds_left, child.seconds_left, parent.elapsed) == (7, 2, 102)
