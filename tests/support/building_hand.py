"""The test hand for building. It drags the arrows to turn a piece, and carries it until the shadow is right.

It sees what a person sees: the arrows, the wood and the shadow. It asks the solver anew after
each stroke, and has the errors of `hand.py`.
"""

import math
from itertools import product, takewhile

import numpy as np

from burrwood.engine.interlock.building.moves import Bring, Rotate
from burrwood.engine.interlock.free.rules import Shift
from burrwood.engine.interlock.orientations import combined, inverse, quarter_turn
from burrwood.engine.search import Budget
from burrwood.models.geometry.motion.poses import enclosing
from burrwood.models.kinds.registry import solver_for
from support.hand import LAST_LEG_OF_CARRY, Hand, arrangement, trail

MOST_STROKES = 150
ARROW_DRAG = 85  # points
GROPING = [0.3 * np.array(way) for way in product((0, 1, -1, 2, -2), repeat=2)]  # voxels, on the screen


def drawn_arrows(driver):
    """Return the arrows round the piece in the hand."""
    return driver.screen.controller.turner.arrows(driver.context.camera.view)


class BuildingHand(Hand):
    def build(self):
        """Play until the shape is built, and return the tally."""
        game = self.driver.game
        solver = solver_for(game.rules)
        while not game.won and self.tally.strokes < MOST_STROKES:
            self.driver.settle()
            first, *rest = solver.solve(game.state, Budget()).moves
            played = game.played
            if isinstance(first, Rotate):
                is_as_meant = self._turn(first)
            elif isinstance(first, Bring) or (
                frozenset(first.pieces) == game.state.groups[0] and first.distance
            ):
                slides = takewhile(
                    lambda move, first=first: move.pieces == first.pieces and getattr(move, "distance", 0),
                    rest,
                )
                is_as_meant = self._place([first, *slides])
            else:
                is_as_meant = self._slide(first)
            self.tally.strokes += 1
            if not is_as_meant:
                self.tally.misses.append((str(first), list(map(str, game.moves[played:]))))
                self.driver.context.go_to(played)
                if isinstance(first, Bring):  # A place that others hide is easy to find once a hint shows it.
                    self.driver.press("hint").press("hint")
        self.driver.settle()
        return self.tally

    def _turn(self, move):
        """Make the fewest quarter turns that lead to the orientation."""
        driver = self.driver
        if driver.context.presenter.motion.in_hand != frozenset(move.pieces):
            driver.click(self._find(lambda: self._hold(move.pieces))[0]).settle()
        ways = [(arrow, way) for arrow in drawn_arrows(driver) for way in (1, -1)]
        turns = [quarter_turn(arrow.axis if way > 0 else arrow.axis.opposite) for arrow, way in ways]
        reached = [{turn} for turn in turns]
        while not any(move.turn in each for each in reached):
            reached = [{combined(done, turn) for done in each for turn in turns} for each in reached]
        index = next(index for index, each in enumerate(reached) if move.turn in each)
        arrow, way = ways[index]
        points = self._view.project(arrow.points[::way])
        start = points[self._chance.randrange(4, 10)] + [self._chance.uniform(-8, 8) for _ in range(2)]
        heading = (points[-1] - points[0]) / math.dist(points[-1], points[0])
        self._trace(start, [start + heading * ARROW_DRAG * self._chance.uniform(0.6, 1.4)], [math.inf])
        if driver.game.moves[-1:] != [Rotate(move.pieces, turns[index])]:
            return False
        if not (left := combined(inverse(turns[index]), move.turn)):
            return True
        self.tally.strokes += 1
        driver.settle()
        return self._turn(Rotate(move.pieces, left))

    def _place(self, moves):
        """Carry pieces to where `moves` leave them, or as far on their way as the shadow will go."""
        driver, game = self.driver, self.driver.game
        presenter = driver.context.presenter
        pieces = moves[0].pieces
        rows = presenter.motion.rows(frozenset(pieces))
        states = [game.state]
        for move in moves:
            states.append(game.rules.apply(states[-1], move)[0])
        start, hit = self._find(lambda: self._hold(pieces))
        matrix = presenter.motion.placements(driver.context.motion.pose)[hit.batch]
        held = (hit.point - matrix[:, 3]) @ matrix[:, :3]
        app = driver.app
        app.move(*start)
        app.press(*start)
        here = start
        for state in reversed(states[1:]):
            wanted = presenter.motion.brought_in(driver.context.motion.goal, rows, state.placements)
            matrix = presenter.motion.placements(wanted)[hit.batch]
            point = matrix[:, :3] @ held + matrix[:, 3]
            for offset in GROPING:
                aim = self._view.project(point) + offset * self._view.points_per_unit(point)
                for here in trail(self._chance, here, [aim], [LAST_LEG_OF_CARRY], app.size):  # noqa: B020
                    app.move(*here)
                    app.screen.advance(1 / 60)
                    self.watch(here)
                if presenter.shadow is not None and _is_at(presenter.motion, rows, presenter.shadow, state):
                    app.release(*here)
                    self.tally.corrections += bool(offset.any())
                    return all(
                        game.state.placements[each - 1] == state.placements[each - 1] for each in pieces
                    )
        app.release(*here)
        return False

    def _slide(self, move):
        driver, game = self.driver, self.driver.game
        pieces = frozenset(move.pieces)
        after = game.rules.apply(game.state, move)[0]
        if driver.screen.controller.selected:
            driver.keys("escape").settle()
        if pieces == game.state.groups[0]:
            driver.press("lift all") if len(pieces) > 1 else self._set_aside(pieces)
        else:
            self._stroke(pieces, [game.state, after])
        return arrangement(game.rules, game.state) == arrangement(game.rules, after)


def _is_at(motion, rows, shadow, state):
    """The work may have been lifted meanwhile, so the place that is wanted is worked out again."""
    wanted = motion.brought_in(shadow, rows, state.placements)
    return np.allclose(*(enclosing(motion.boxes(pose)[rows]) for pose in (shadow, wanted)))


def _slides_of(pieces, moves):
    """Return the slides of `pieces` with which `moves` begin."""
    return takewhile(lambda move: isinstance(move, Shift) and move.pieces == pieces and move.distance, moves)
