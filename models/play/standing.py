"""How the player stands with a puzzle: whether it is begun or solved, and which stars it has earned."""

from typing import NamedTuple

from burrwood.models import catalogue
from burrwood.models.kinds.modes import ASSEMBLE, BUILD
from burrwood.models.kinds.registry import first_mode, kind_of
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.progress import Progress, Star

Stars = dict[Star, bool]
"""The stars that a game offers, in the order in which they are shown, and whether each is earned."""


class Standing(NamedTuple):
    """What a puzzle's card says about the player's games of it."""

    stars: Stars
    """The stars of building if it opens so, and otherwise of every mode but that, assembly and practice."""

    assembly_stars: Stars
    """The stars of assembly. This is empty until the player has tried it."""

    is_underway: bool

    fewest_left: int | None = None
    """The best count of a lost game, if there has been one."""

    building_stars: Stars = {}  # noqa: RUF012 - it is never changed
    """The stars of building, if the player has tried that and they are not the `stars`."""

    @property
    def is_solved(self) -> bool:
        """Whether it has been won, in any mode that counts."""
        return self.stars[Star.SOLVED] or any([*self.assembly_stars.values(), *self.building_stars.values()])

    @property
    def is_perfect(self) -> bool:
        """Whether every star in `stars` is earned."""
        return all(self.stars.values())


def standing_of(puzzle: Puzzle, identity: str, progress: Progress, par: int | None = None) -> Standing:
    """Return the standing with `puzzle`, whose fingerprint is `identity`. Pass its `par` if that is known."""
    rules = puzzle.rules
    kind = kind_of(rules)
    played = {mode for each, mode in (*progress.played, *progress.solved) if each == identity}
    modes = {mode for mode in played if not kind.is_practice(rules, mode)}
    offered = {Star.SOLVED, Star.NO_HINTS}
    if par is not None:
        offered.add(Star.PAR)
    if kind.chains and kind.chains.known_fewest(rules) is not None:
        offered.add(Star.CHAINS)
    losses = [
        progress.fewest_left[identity, mode] for mode in modes if (identity, mode) in progress.fewest_left
    ]

    def in_order(earned: set[Star], offered: set[Star] = offered) -> Stars:
        return {star: star in earned for star in Star if star in offered | earned}

    # Under free moves the par of an assembly is seldom proved, so its star shows only once it is earned.
    pieces = kind.pieces(rules)
    for_assembly = offered if pieces and pieces.axes else offered - {Star.PAR}

    building = {star: star in progress.stars(identity, BUILD) for star in (Star.SOLVED, Star.NO_HINTS)}
    is_underway = any((identity, mode) in progress.underway for mode in modes)
    # A problem of the player's own keeps any stars that it has earned by being taken apart.
    has_other_stars = any((identity, mode) in progress.solved for mode in modes - {BUILD})
    if first_mode(puzzle) == BUILD and (puzzle.id in catalogue.IDS or not has_other_stars):
        return Standing(building, {}, is_underway)
    return Standing(
        in_order(
            {star for mode in modes - {ASSEMBLE, BUILD} for star in progress.stars(identity, mode, par)}
        ),
        in_order(progress.stars(identity, ASSEMBLE), for_assembly) if ASSEMBLE in modes else {},
        is_underway,
        min(losses, default=None),
        building if BUILD in modes else {},
    )
