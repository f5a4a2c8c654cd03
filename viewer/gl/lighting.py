"""Where the lamps stand. They keep their places beside the eye, so the puzzle turns in the light."""

import numpy as np

from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.motion import smooth
from burrwood.viewer.scene.scene import Array, Scene

_SHADOW_MARGIN = 2.0  # room for the penumbra


def frame_block(scene: Scene, view: View) -> Array:
    """The `Frame` uniforms of shaders/frame.glsl."""
    turn, tilt = view.angles
    # As the eye goes under the puzzle the table fades, and the lamp comes down to light the underside.
    below = smooth((8 - tilt) / 50)
    table = smooth((view.eye[2] - scene.table) / (0.16 * view.distance)) * smooth((tilt + 8) / 12)
    key = Angles(turn - 80, 46 - 87 * below).basis
    fill, softbox = (-Angles(turn + aside, height).basis[2] for aside, height in ((65, 12), (140, 35)))

    reach = scene.radius + _SHADOW_MARGIN
    to_light = np.eye(4)
    to_light[:3, :3], to_light[:3, 3] = key / reach, -key @ scene.centre / reach

    depth = max(float((scene.centre - view.eye) @ view.basis[2]), view.distance)
    near, far = max(0.05 * view.distance, depth - 2.5 * reach), depth + 4 * reach
    width, height = view.size
    corner = view.ray(0, height)
    return np.concatenate(
        [
            view.matrix(near, far).T.ravel(),
            to_light.T.ravel(),
            *(view.eye, [near], view.basis[2], [far]),
            *(corner, [scene.table], view.ray(width, height) - corner, [table]),
            *(view.ray(0, 0) - corner, [reach], -key[2], [7 + 1.1 * scene.radius]),
            *(fill, [view.focal / height], softbox, [width / height]),
            *(scene.centre - 4 * key[2], [depth], [0, 0, 1 - 2 * below, 0]),
        ]
    )
