"""The list of our puzzles, and the titles of any."""

from dataclasses import replace

from burrwood.models import catalogue, load
from burrwood.models.i18n import use_language
from support import ROOT


def test_every_puzzle_is_listed_once_and_next_puzzle_reaches_it():
    assert len(set(catalogue.IDS)) == len(catalogue.IDS)
    assert sorted(catalogue.RISING + catalogue.RETIRED) == sorted(catalogue.IDS)
    assert set(catalogue.IDEAS).difference(catalogue.RETIRED) == {
        each for campaign in catalogue.CAMPAIGNS for each in campaign.ids
    }


def test_a_name_in_a_players_own_file_stays_as_it_is_typed():
    use_language("pt-BR")
    puzzle = replace(load("interlock-3"), id="/home/me/made/tower.toml", name="Tower, level 5")
    assert catalogue.title(puzzle) == "Tower, level 5"


def test_a_puzzle_of_the_day_and_a_solution_follow_the_language_too():
    of_the_day = load("daily-peg-2027-01-04")
    solution = load(ROOT / "tests" / "fixtures" / "problems" / "soma.toml", solution=2)
    assert catalogue.title(of_the_day) == "Pegs of the day, January 4, 2027"
    use_language("pt-BR")
    assert catalogue.title(of_the_day) == "Resta Um do dia, 4 de janeiro de 2027"
    assert catalogue.title(solution) == "Soma cube, solução 2"
