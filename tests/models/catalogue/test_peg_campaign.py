"""Every problem of the peg campaign is proved, and so are the stored counts of chains that are quick to."""

import pytest

from burrwood.engine.search import Budget
from burrwood.models import catalogue, load
from burrwood.models.catalogue import peg_campaign
from burrwood.models.i18n import _, use_language
from burrwood.models.kinds.pegs.known_chains import known_fewest_chains
from burrwood.models.kinds.registry import fingerprint, solver_for
from support.plain_pegs import played


def test_there_are_24_different_problems_in_rising_grades():
    assert len({fingerprint(load(problem)) for problem in peg_campaign.IDS}) == 24
    grades = [entry.grade for entry in peg_campaign.ENTRIES.values()]
    assert grades == sorted(grades)


def test_the_last_problem_is_the_central_game():
    rules = load(peg_campaign.IDS[-1]).rules
    assert rules.start == load("peg-full").rules.start
    assert rules.finish == {(4, 4)}
    assert known_fewest_chains(rules) == 18


@pytest.mark.parametrize("problem", peg_campaign.IDS)
def test_a_problem_can_be_won(problem):
    rules = load(problem).rules
    assert played(rules, solver_for(rules).solve(rules.start, Budget()).moves).won


@pytest.mark.parametrize("entry", peg_campaign.CHAPTERS[1].entries, ids=lambda entry: entry.id)
def test_a_purge_leaves_its_helper_where_it_began(entry):
    rules = load(entry.id).rules
    assert rules.finish < rules.start
    assert len(rules.start - rules.finish) % 3 == 0


@pytest.mark.parametrize("puzzle", [*catalogue.PEG_STARTS, "peg-triangle", *peg_campaign.IDS])
def test_the_stored_fewest_chains_are_the_solvers(puzzle):
    rules = load(puzzle).rules
    stored = known_fewest_chains(rules)
    assert stored
    if len(rules.start) <= 17:  # scripts/peg_chains.py proves the longer games.
        assert solver_for(rules, fewest_chains=True).analyse(Budget()).fewest_chains == stored


def test_every_problem_is_named_and_explained_in_portuguese():
    use_language("pt-BR")
    for entry in peg_campaign.ENTRIES.values():
        puzzle = load(entry.id)
        assert catalogue.title(puzzle) != puzzle.name
        assert _(entry.idea) != entry.idea
