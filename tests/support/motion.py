"""A plain check, voxel by voxel, that the drawn pieces stay out of each other and out of the table."""

from itertools import combinations, pairwise

import numpy as np

from burrwood.engine import Game
from burrwood.models.geometry.motion.poses import ROTATION, STATUS, Status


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


def share_of_frame(context):
    """Return how much of the free area's width or height the assembled puzzle spans, whichever is more."""
    view = context.camera.view
    points = np.concatenate([model.corners for model in context.presenter.drawing.piece_models])
    return (np.ptp(view.project(points), axis=0) / view.frame[2:]).max()


def out_of_view(context):
    """Return by how many points the wood that is farthest outside the window is outside it, or 0."""
    view = context.camera.view
    places = view.project(context.presenter.drawing.corners(context.presenter.places(context.motion.pose)))
    return float(max(0, -places.min(), (places - view.size).max()))


def covered_pieces(driver):
    """Return the pieces of which a corner is under the interface."""
    context = driver.context
    places = context.presenter.places(context.motion.pose)
    return [
        row + 1
        for row, only in enumerate(np.eye(len(places.shifts), dtype=bool))
        for corners in [context.camera.view.project(context.presenter.drawing.corners(places, only))]
        if any(driver.app.canvas.control_at(*corner) for corner in corners.tolist())
    ]


def watch_game(driver, moves, per_second=20):
    """Play `moves` as the buttons do. Yield how far wood left the window on the way to each rest."""
    context = driver.context
    for move in moves:
        assert context.act(move).accepted
        farthest = out_of_view(context)
        while context.motion.moving:
            driver.screen.advance(1 / per_second)
            farthest = max(farthest, out_of_view(context))
        driver.settle()
        yield farthest
