"""Places the camera and the lights for one frame. It calls no OpenGL.

The lights keep their places beside the eye, so the puzzle seems to turn in the light. They depend on the view
and never on where the pieces are, so a move changes the picture only near the piece and its shadow.
"""

import math

import numpy as np

from burrwood.models.geometry.motion.easing import smooth
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.scene import Array, Scene

# The `Frame` block of shaders/frame.glsl. In the std140 layout a float fills the gap after each vec3.
FRAME = np.dtype(
    [
        ("to_clip", "f4", (4, 4)),
        ("to_shadow_map", "f4", (4, 4)),
        *(
            field
            for vector, scalar in (
                ("eye", "near"),
                ("forward", "far"),
                ("ray_corner", "table_height"),
                ("ray_right", "table_opacity"),
                ("ray_up", "shadow_radius"),
                ("to_key_light", "focal_length"),
                ("to_fill_light", "aspect"),
                ("to_softbox", "focus_depth"),
                ("to_sky", "spill"),
                ("spot_centre", "spot_radius"),
                ("key_colour", "table_roughness"),
                ("ambient_colour", "table_shine"),
                ("room_colour", "table_brightness"),
            )
            for field in ((vector, "f4", (3,)), (scalar, "f4", ()))
        ),
    ]
)

SMALLEST_SHADOW_MAP = 512  # texels a side; every shadow map has a multiple of this

_SHADOW_MARGIN = 2.5  # voxels round the wood, for its penumbra and its ambient occlusion
_SHADOW_GROWTH = 1.12
_KEY_FROM_BELOW = -41  # the key light's elevation when the eye is under the puzzle
_FILL_LIGHT = Angles(65, 12)  # with the turn counted from the camera's
_SOFTBOX = Angles(140, 35)


def frame_uniforms(scene: Scene, view: View) -> Array:
    """Returns the FRAME record for a scene seen in a view."""
    frame = np.zeros((), FRAME)
    _place_lights(frame, scene, view)
    _place_camera(frame, scene, view)

    # The table fades out as the eye comes down to it, so that the puzzle can be seen from below.
    eye_height = (view.eye[2] - scene.table) / view.distance
    frame["table_opacity"] = smooth(eye_height / 0.16) * smooth((view.angles.tilt + 8) / 12)
    frame["table_height"] = scene.table
    frame["table_brightness"] = scene.table_brightness
    frame["table_roughness"] = scene.environment.top.roughness
    frame["table_shine"] = scene.environment.top.shine
    return frame


def _place_camera(frame: Array, scene: Scene, view: View) -> None:
    width, height = view.size
    forward = view.basis[2]
    radius = scene.radius + _SHADOW_MARGIN
    depth = max(float((scene.centre - view.eye) @ forward), view.distance)
    near = max(0.05 * view.distance, min(view.distance / 2, depth - 2.5 * radius))
    far = depth + 4 * radius
    corner = view.ray(0, height)

    frame["to_clip"] = view.matrix(near, far).T  # GLSL stores a matrix by columns
    frame["eye"] = view.eye
    frame["forward"] = forward
    frame["near"] = near
    frame["far"] = far
    frame["ray_corner"] = corner
    frame["ray_right"] = view.ray(width, height) - corner
    frame["ray_up"] = view.ray(0, 0) - corner
    frame["focal_length"] = view.focal / height
    frame["aspect"] = width / height
    frame["focus_depth"] = view.distance


def _place_lights(frame: Array, scene: Scene, view: View) -> None:
    environment = scene.environment
    turn, tilt = view.angles
    below = smooth((8 - tilt) / 50)  # from 0 to 1 as the eye passes under the puzzle
    elevation = environment.key_elevation + (_KEY_FROM_BELOW - environment.key_elevation) * below
    key_basis = Angles(turn + environment.key_bearing, elevation).basis
    to_key_light = -key_basis[2]

    frame["to_key_light"] = to_key_light
    frame["to_fill_light"] = -Angles(turn + _FILL_LIGHT.turn, _FILL_LIGHT.tilt).basis[2]
    frame["to_softbox"] = -Angles(turn + _SOFTBOX.turn, _SOFTBOX.tilt).basis[2]
    frame["to_sky"] = 0, 0, 1 - 2 * below
    frame["spot_centre"] = view.eye + view.distance * (view.basis[2] + 0.12 * to_key_light)
    frame["spot_radius"] = 0.45 * view.distance
    frame["spill"] = environment.spill
    frame["key_colour"] = environment.key_colour
    frame["ambient_colour"] = environment.ambient
    frame["room_colour"] = environment.room

    # A stable shadow map: it grows in steps and moves by whole texels, so that the shadows of pieces at rest
    # do not shimmer while another piece moves.
    radius = _SHADOW_GROWTH ** math.ceil(math.log(scene.radius + _SHADOW_MARGIN, _SHADOW_GROWTH))
    texel = 2 * radius / SMALLEST_SHADOW_MAP
    to_shadow_map = np.eye(4)
    to_shadow_map[:3, :3] = key_basis / radius
    to_shadow_map[:3, 3] = -np.round(key_basis @ scene.centre / texel) * texel / radius
    frame["to_shadow_map"] = to_shadow_map.T
    frame["shadow_radius"] = radius
