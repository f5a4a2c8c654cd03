"""Each chapter has a table and a light of its own."""

from burrwood.models import catalogue
from burrwood.viewer.scene.environments import CHAPTER_ENVIRONMENTS, STUDIO, environment_for

CHAPTERS = [chapter for campaign in catalogue.CAMPAIGNS for chapter in campaign.chapters]


def test_the_puzzles_of_a_chapter_share_a_table_that_no_other_chapter_has():
    tops = [{environment_for(puzzle).top for puzzle in chapter.ids} for chapter in CHAPTERS]
    assert {len(chapter_tops) for chapter_tops in tops} == {1}
    assert len(set().union(*tops, [STUDIO.top])) == len(CHAPTERS) + 1


def test_every_other_puzzle_is_in_the_studio():
    others = [*set(catalogue.IDS).difference(*(chapter.ids for chapter in CHAPTERS)), "my-puzzle.toml"]
    assert {environment_for(puzzle_id) for puzzle_id in others} == {STUDIO}


def test_no_two_environments_have_the_same_light():
    lights = {(each.key_colour, each.key_bearing, each.key_elevation) for each in CHAPTER_ENVIRONMENTS}
    assert len(lights) == len(CHAPTER_ENVIRONMENTS)
