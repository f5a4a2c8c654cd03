"""A plain check, voxel by voxel, that the drawn pieces stay out of each other and out of the table."""

from itertools import combinations, pairwise

import numpy as np

from burrwood.engine import Game
from burrwood.models.geometry.motion.poses import ROTATION, STATUS, Status, is_held


def clash(motion, shapes, pose):
    """Return words for the first place at which wood is in wood or in the table, or None."""
    boxes = motion.boxes(pose)
    if boxes[:, 0, 2].min() < motion.table - 1e-6:
        return "a piece is in the table"
    low, high = boxes[:, 0], boxes[:, 1]
    is_near = ((low[:, None] < high - 0.01) & (low < high[:, None] - 0.01)).all(axis=2)
    places = motion.places(pose)
    for one, other in combinations(np.flatnonzero(pose[:, STATUS] != Status.FADED), 2):
        if is_near[one, other]:
            if pose[[one, other], ROTATION][:, 1:].any():  # A piece rolls only where even its box is clear.
                return f"piece {one + 1} is rolled against piece {other + 1}"
            apart = places[one] - places[other]
            # Unit cubes overlap if they are less than one apart, so these are the whole shifts to try.
            choices = [{int(np.floor(part + 0.01)), int(np.ceil(part - 0.01))} for part in apart]
            for dx, dy, dz in ((x, y, z) for x in choices[0] for y in choices[1] for z in choices[2]):
                if any((x + dx, y + dy, z + dz) in shapes[other] for x, y, z in shapes[one]):
                    return f"piece {one + 1} is in piece {other + 1}"
    return None


def frames(motion, start, end, per_second=25):
    """Return the poses that are drawn on the way from `start` to `end`."""
    count = round(motion.seconds(start, end) * per_second) + 2
    return [motion.between(start, end, share) for share in np.linspace(0, 1, count)]


def resting_poses(motion, rules, actions):
    """Return the pose at the start and after each action."""
    game = Game(rules)
    poses = [motion.pose(game.states)]
    for action in actions:
        assert game.play(action).accepted
        poses.append(motion.pose(game.states))
    return poses


def drawn_poses(motion, rules, actions, per_second=25):
    """Yield the number of each action, with every pose that is drawn for it."""
    for number, (start, end) in enumerate(pairwise(resting_poses(motion, rules, actions)), 1):
        for pose in frames(motion, start, end, per_second):
            yield number, pose


def locked_core(context):
    """Return a mask of the pieces that are not out and whose boxes touch, by the engine's state."""
    rules, state = context.game.rules, context.game.state
    if hasattr(state, "groups"):
        unfinished = [group for group in state.groups if not rules.is_finished(group)]
        shown = is_held(context.motion.pose)
        group = next((group for group in unfinished if shown[min(group) - 1]), ())
        in_play = np.isin(np.arange(1, len(rules.shapes) + 1), list(group))
        positions = state.positions
    else:
        in_play = np.abs(state) < 10
        positions = rules.positions(state)
    low, high = (context.presenter.motion.bounds + np.array(positions)[:, None]).swapaxes(0, 1)
    touches = ((low[:, None] <= high) & (low <= high[:, None])).all(axis=2) & in_play & in_play[:, None]
    locked = touches.sum(axis=1) > 1
    return locked if locked.any() else in_play


def core_points(context):
    """Return the corners of the locked core as it is drawn. In assembly, that is the finished shape."""
    presenter, pose = context.presenter, context.motion.pose
    models = presenter.drawing.piece_models
    if context.game.rules.assembling:
        return np.concatenate([model.corners + presenter.home(pose) for model in models])
    return presenter.drawing.corners(presenter.places(pose), locked_core(context))


def share_of_frame(view, points):
    """Return how much of the free area's width or height `points` span, whichever is more."""
    return (np.ptp(view.project(points), axis=0) / view.frame[2:]).max()


def core_shares(driver, moves):
    """Play `moves` as a player does. Return the core's share of the frame at each rest before the win.

    That is at the start, with the piece of each move selected, and after the move.
    """
    context = driver.context
    shares = []

    def measure():
        context.motion.advance(np.inf)
        context.camera.advance(np.inf)
        if not context.game.won:
            points = core_points(context)
            assert context.camera.view.is_in_frame(points, margin=-2).all(), "the core is cut off"
            shares.append(share_of_frame(context.camera.view, points))

    measure()
    for move in moves:
        driver.screen.controller.point_out(move)
        measure()
        assert context.act(move).accepted
        measure()
    return shares
