"""How the player stands with a puzzle."""

from burrwood.models import load
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD, ModeOptions
from burrwood.models.kinds.registry import mode_for
from burrwood.models.play.standing import standing_of
from burrwood.models.storage.progress import Star


def test_a_best_that_was_recorded_without_stars_still_earns_par(profile):
    profile.progress.note_win("id", STANDARD, 4, set())
    standing = standing_of(load("interlock-3"), "id", profile.progress, par=4)
    assert standing.stars == {Star.SOLVED: True, Star.NO_HINTS: False, Star.PAR: True}
    assert standing.assembly_stars == {}
    assert not standing.is_perfect


def test_assembly_earns_none_of_the_other_stars(profile):
    profile.progress.note_win("id", ASSEMBLE, 4, {Star.SOLVED, Star.NO_HINTS})
    standing = standing_of(load("interlock-3"), "id", profile.progress)
    assert standing.assembly_stars == {Star.SOLVED: True, Star.NO_HINTS: True}
    assert not any(standing.stars.values())
    assert standing.is_solved


def test_practice_earns_nothing(profile):
    puzzle = load("peg-homecoming")
    column, row = min(puzzle.rules.holes - puzzle.rules.finish)
    mode = mode_for(puzzle, ModeOptions(finish=f"{column},{row}"))
    profile.progress.note_win("id", mode, 1, {Star.SOLVED})
    assert not standing_of(puzzle, "id", profile.progress).is_solved
