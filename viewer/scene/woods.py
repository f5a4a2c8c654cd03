"""The material that the wood shader reads for each part.

Wood is a solid texture: each part is placed inside an imaginary log whose pith is the z axis, and
shaders/grain.glsl works out the colour at any point of that log.
"""

import numpy as np

from burrwood.models.geometry.species import Wood, linear_rgb
from burrwood.viewer.scene.scene import Array, unit

# The look of one instance. Each field is a vertex attribute of shaders/mesh.vert.
MATERIAL = np.dtype(
    [
        ("to_log", "f4", (3, 4)),  # a placement, from the part's coordinates to those of its log
        ("early", "f4", 3),  # linear RGB
        ("late", "f4", 3),
        ("figure", [("rings", "f4"), ("pores", "f4"), ("rays", "f4"), ("streaks", "f4")]),
        ("finish", [("roughness", "f4"), ("end_grain", "f4"), ("first_ring", "f4")]),
    ]
)

_GRAIN_SKEW = 0.075  # radians between a part's length and its log


def material(
    wood: Wood,
    seed: int,
    centre: Array,
    along: Array,
    *,
    heart: Array | None = None,
    roughness: float = 0.4,
    end_grain: float = 1.0,
) -> Array:
    """Return the MATERIAL record of one part, which `seed` places in a log of its own.

    The grain runs in the direction `along`, a little askew. The log's pith passes at the offset `heart` from
    the part's `centre`, or a few voxels away if none is given. `end_grain` is how much darker the faces cut
    across the log are. Below 1 it also marks the part as turned, with no worn edges.
    """
    random = np.random.default_rng(seed)

    def across(direction: Array) -> Array:
        return unit(np.cross(direction, random.normal(size=3)))

    log_z = unit(along + _GRAIN_SKEW * across(along))
    if heart is None:
        heart = across(along) * random.uniform(2.3, 3.0)
    log_x = across(log_z)
    rotation = np.array([log_x, np.cross(log_z, log_x), log_z])
    translation = np.array([0, 0, random.uniform(0, 200)]) - rotation @ (centre + heart)

    record = np.zeros((), MATERIAL)
    record["to_log"] = np.column_stack([rotation, translation])
    record["early"] = linear_rgb(wood.early)
    record["late"] = linear_rgb(wood.late)
    record["figure"] = wood.rings, wood.pores, wood.rays, wood.streaks
    record["finish"] = roughness, end_grain, random.uniform()
    return record
