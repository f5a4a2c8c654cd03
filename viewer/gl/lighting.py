"""Places the camera and the lights for one frame. It calls no OpenGL.

The lights keep their places beside the eye, so the puzzle seems to turn in the light. They depend on the view
and never on where the pieces are, so a move changes the picture only near the piece and its shadow.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.geometry.species import linear_rgb
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.environments import TableTop
from burrwood.viewer.scene.scene import Array, Scene, unit

# The `Frame` block of shaders/frame.glsl. In the std140 layout a float fills the gap after each vec3.
FRAME = np.dtype(
    [
        ("to_clip", "f4", (4, 4)),
        ("to_shadow_map", "f4", (4, 4)),
        *(
            field
            for vector, scalar in (
                ("eye", "near"),
                ("ground_colour", "far"),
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
        ("stagger", "f4", (2,)),
        ("pixel_size", "f4", ()),
        ("key_radius", "f4", ()),
    ]
)

SMALLEST_SHADOW_MAP = 512  # texels a side; every shadow map has a multiple of this

_SHADOW_MARGIN = 2.5  # voxels round the wood, for its penumbra and its ambient occlusion
_SHADOW_GROWTH = 1.12
_KEY_FROM_BELOW = -41  # the key light's elevation when the eye is under the puzzle
_FILL_LIGHT = Angles(65, 12)  # with the turn counted from the camera's
_SOFTBOX = Angles(140, 35)
_KEY_RADIUS = 0.13  # radians
_GROUND = (0.264, 0.224, 0.176)  # the light from below, before the table tints it
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


class Sample(NamedTuple):
    """How one of the pictures that are averaged into a photograph differs from the others."""

    shift: tuple[float, float] = (0, 0)  # of the whole picture, in shares of its width and height
    key_shift: tuple[float, float] = (0, 0)  # of the key light, in radians
    key_radius: float = _KEY_RADIUS  # of the part of that light which it stands for
    key_roll: float = 0  # of the shadow map, in radians, so that its texels never line up
    stagger: tuple[float, float] = (0.5, 0.5)  # of the taps for shadows and occlusion, in shares of a gap
    pixel_size: float = 1  # of the finest grain that is drawn, in pixels


ONLY_SAMPLE = Sample()


def spread_samples(count: int, size: tuple[int, int], splits_light: bool = True) -> list[Sample]:
    """Return samples that together cover a pixel evenly, and with `splits_light` the key light's disc.

    The more there are, the smaller is the part of the disc that each stands for. The parts add up to a light
    of the same spread, so a shadow is as soft in their mean as in a single picture.
    """
    order = np.arange(count)
    # Each sample has a column and a row of the pixel to itself. Four make the usual rotated grid.
    rows = ((0.3 + order * math.sqrt(2)) % 1).argsort().argsort()
    in_pixel = (np.column_stack([order, rows]) + 0.5) / count - 0.5

    part = count ** (-1 / 3) if splits_light else 1
    on_disc = np.sqrt((order + 0.5) / count) * np.exp(1j * math.tau / _GOLDEN_RATIO**2 * order)
    on_disc = (on_disc - on_disc.mean()) * _KEY_RADIUS * math.sqrt(1 - part**2)
    samples = [
        Sample(
            shift=(x / size[0], y / size[1]),
            key_shift=(light.real, light.imag),
            key_radius=_KEY_RADIUS * part,
            key_roll=index / count * math.pi / 2,
            stagger=(index / _GOLDEN_RATIO % 1, (index + 0.5) / count),
            pixel_size=max(0.6, count**-0.25),
        )
        for index, ((x, y), light) in enumerate(zip(in_pixel.tolist(), on_disc.tolist(), strict=True))
    ]
    # In this order the first few are well spread too, so the picture does not drift as they come in.
    return [samples[index] for index in ((0.5 + order / _GOLDEN_RATIO) % 1).argsort().argsort()]


def frame_uniforms(scene: Scene, view: View, sample: Sample = ONLY_SAMPLE) -> Array:
    """Return the FRAME record for a scene seen in a view."""
    frame = np.zeros((), FRAME)
    _place_lights(frame, scene, view, sample)
    _place_camera(frame, scene, view, sample)
    frame["stagger"] = sample.stagger
    frame["pixel_size"] = sample.pixel_size

    # The table fades out as the eye comes down to it, so that the puzzle can be seen from below.
    eye_height = (view.eye[2] - scene.table) / view.distance
    frame["table_opacity"] = smooth(eye_height / 0.16) * smooth((view.angles.tilt + 8) / 12)
    frame["table_height"] = scene.table
    frame["table_brightness"] = scene.table_brightness
    frame["table_roughness"] = scene.environment.top.roughness
    frame["table_shine"] = scene.environment.top.shine
    return frame


def _place_camera(frame: Array, scene: Scene, view: View, sample: Sample) -> None:
    width, height = view.size
    forward = view.basis[2]
    radius = scene.radius + _SHADOW_MARGIN
    depth = max(float((scene.centre - view.eye) @ forward), view.distance)
    near = max(0.05 * view.distance, min(view.distance / 2, depth - 2.5 * radius))
    far = depth + 4 * radius
    across, up = sample.shift
    to_clip = view.matrix(near, far)
    if across or up:
        to_clip[:2] -= 2 * np.outer(sample.shift, to_clip[3])

    frame["to_clip"] = to_clip.T  # GLSL stores a matrix by columns
    frame["eye"] = view.eye
    frame["near"] = near
    frame["far"] = far
    frame["ray_corner"] = view.ray(across * width, (1 - up) * height)
    frame["ray_right"] = view.basis[0] * (width / view.focal)
    frame["ray_up"] = view.basis[1] * (height / view.focal)
    frame["focal_length"] = view.focal / height
    frame["aspect"] = width / height
    frame["focus_depth"] = view.distance


def _place_lights(frame: Array, scene: Scene, view: View, sample: Sample) -> None:
    environment = scene.environment
    turn, tilt = view.angles
    below = smooth((8 - tilt) / 50)  # from 0 to 1 as the eye passes under the puzzle
    elevation = environment.key_elevation + (_KEY_FROM_BELOW - environment.key_elevation) * below
    key_basis = Angles(turn + environment.key_bearing, elevation).basis
    frame["spot_centre"] = view.eye + view.distance * (view.basis[2] - 0.12 * key_basis[2])
    if sample is not ONLY_SAMPLE:
        key_basis = _varied(key_basis, sample)

    frame["to_key_light"] = -key_basis[2]
    frame["key_radius"] = sample.key_radius
    frame["to_fill_light"] = -Angles(turn + _FILL_LIGHT.turn, _FILL_LIGHT.tilt).basis[2]
    frame["to_softbox"] = -Angles(turn + _SOFTBOX.turn, _SOFTBOX.tilt).basis[2]
    frame["to_sky"] = 0, 0, 1 - 2 * below
    frame["spot_radius"] = 0.45 * view.distance
    frame["spill"] = environment.spill
    frame["key_colour"] = environment.key_colour
    frame["ambient_colour"] = environment.ambient
    frame["room_colour"] = environment.room
    frame["ground_colour"] = _ground_colour(environment.top)

    # A stable shadow map: it grows in steps and moves by whole texels, so that the shadows of pieces at rest
    # do not shimmer while another piece moves.
    radius = _SHADOW_GROWTH ** math.ceil(math.log(scene.radius + _SHADOW_MARGIN, _SHADOW_GROWTH))
    texel = 2 * radius / SMALLEST_SHADOW_MAP
    to_shadow_map = np.eye(4)
    to_shadow_map[:3, :3] = key_basis / radius
    to_shadow_map[:3, 3] = -np.round(key_basis @ scene.centre / texel) * texel / radius
    frame["to_shadow_map"] = to_shadow_map.T
    frame["shadow_radius"] = radius


def _varied(key_basis: Array, sample: Sample) -> Array:
    """Return the key light's right, up and forward for one sample."""
    forward = unit(np.array([*sample.key_shift, 1]) @ key_basis)
    rolled = np.array([math.cos(sample.key_roll), math.sin(sample.key_roll), 0]) @ key_basis
    right = unit(rolled - forward * (rolled @ forward))
    return np.array([right, np.cross(right, forward), forward])


@cache
def _ground_colour(top: TableTop) -> Array:
    """Return the light from below. It takes some of the table's colour, but keeps undersides readable."""
    albedo = linear_rgb(top.colour)
    return np.asarray(_GROUND * (albedo / albedo.mean()) ** 0.3)
