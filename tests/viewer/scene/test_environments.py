"""Each chapter has a table and a light of its own."""

from burrwood.models import campaign, catalogue
from burrwood.viewer.scene.environments import CHAPTER_ENVIRONMENTS, STUDIO, environment_for


def test_the_puzzles_of_a_chapter_share_a_table_that_no_other_chapter_has():
    tops = [{environment_for(entry.id).top for entry in chapter.entries} for chapter in campaign.CHAPTERS]
    assert {len(chapter_tops) for chapter_tops in tops} == {1}
    assert len(set().union(*tops, [STUDIO.top])) == len(campaign.CHAPTERS) + 1


def test_every_other_puzzle_is_in_the_studio():
    others = [*(set(catalogue.IDS) - set(campaign.IDS)), "my-puzzle.toml"]
    assert {environment_for(puzzle_id) for puzzle_id in others} == {STUDIO}


def test_no_two_environments_have_the_same_light():
    lights = {(each.key_colour, each.key_bearing, each.key_elevation) for each in CHAPTER_ENVIRONMENTS}
    assert len(lights) == len(CHAPTER_ENVIRONMENTS)
