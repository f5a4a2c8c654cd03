"""The solids of a cut piece: each part with its plugs, its sockets and their marks. Lengths are in voxels.

A part is the whole piece, trimmed to the part's own voxels less half the clearance on every side. So the
parts pass each other as freely as the pieces do. Only at a joint do two parts touch: there the part with
the plug has a seat that reaches across the gap, and that fixes the size of the finished piece.

A joint has a frame of its own. Its origin is the middle of the face that the socket is sunk in, z is the
way that the plug points, and y runs to the gable of the plug's cross-section. That section is shaped like
a house. It matches itself in no other turn, and a socket in a wall has its gable upward and so needs no
support.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import permutations, product

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.meshing import CHAMFER
from burrwood.models.geometry.watertight import covering_boxes, exact_inset, piece_mesh
from burrwood.models.printing.cutting.plan import Cut, CutPart, Joint
from burrwood.models.printing.engraving import RISE, ROOF_RISE, grooves, mark_strokes
from burrwood.models.printing.parts import Array, solid_of

# These are shares of a voxel's face, which shrinks as the clearance grows.
_LEFT = -0.36
_RIGHT = 0.06
_MIDDLE = (_LEFT + _RIGHT) / 2
_HALF_HEIGHT = 0.32
_EAVES = _HALF_HEIGHT - ROOF_RISE * (_RIGHT - _MIDDLE)
_HOUSE = np.array(
    [
        (_LEFT, -_HALF_HEIGHT),
        (_RIGHT, -_HALF_HEIGHT),
        (_RIGHT, _EAVES),
        (_MIDDLE, _HALF_HEIGHT),
        (_LEFT, _EAVES),
    ]
)
_PLUG_LENGTH = 0.36
_GLUE_ROOM = 0.03  # beyond the end of the plug
_LEAD_IN = 0.03  # the bevel on the end of a plug, and round the mouth of a socket that lies on the bed
_ROOF_FOOT = (_MIDDLE, -0.11)  # under the point of a socket's roof
_ROOF_RUN = 0.21  # from there to the farthest wall
_MARK_PLACE = (0.265, 0.0)

_SLOPED_SHARE = 0.6  # of a sideways plug's height that its sloping underside may take
_RAMP_RISE = 2  # where two ramps meet at a corner, their edge still rises by more than `RISE`
_LEAST_INSET = 2**-10  # keeps a part from touching itself along an edge when there is no clearance


def part_solids(cut: Cut, marks: Sequence[str], inset: float) -> list[Manifold]:
    """Return the solid of each part of `cut`, where it lies in the piece.

    The faces of the piece move in by `inset`, and `marks` has one for each joint. A plug is `inset`
    away from its socket on every side, so a joint is twice as snug as the puzzle.
    """
    piece = cut.voxels
    if len(cut.parts) == 1:
        return [solid_of(piece_mesh(piece, inset))]
    inset = max(exact_inset(inset), _LEAST_INSET)
    whole = solid_of(piece_mesh(piece, inset))
    solids = []
    for index, part in enumerate(cut.parts):
        blocks = [Manifold.hull_points(corners) for corners in _inset_boxes(part.voxels, inset)]
        plugs = []
        hollows = list(_chamfer_ramps(part, piece, inset))
        for joint, mark in zip(cut.joints, marks, strict=True):
            if index not in (joint.plug, joint.socket):
                continue
            frame = _frame(cut, joint, inset)
            up = frame[:, :3].T @ part.down.opposite.value
            if index == joint.plug:
                blocks += _seats(cut, joint, inset)
                plugs.append(_plug(up, inset).transform(frame))
            else:
                plug_up = frame[:, :3].T @ cut.parts[joint.plug].down.opposite.value
                hollows.append(_socket(up, plug_up, inset).transform(frame))
            hollows.append(_mark(mark, up, inset, faces_forward=index == joint.plug).transform(frame))
        body = _union(blocks) ^ whole
        solids.append(_union([body, *plugs]) - _union(hollows))
    return solids


def face_frame(voxel: Voxel, outward: Axis, upward: Axis, inset: float) -> Array:
    """Return the 3 × 4 matrix of a frame in the middle of a voxel's face, with z `outward` and y `upward`."""
    origin = np.add(voxel, 0.5) + np.multiply(outward.value, 0.5 - inset)
    return np.column_stack([np.cross(upward.value, outward.value), upward.value, outward.value, origin])


def section_of(cut: Cut, joint: Joint) -> Array:
    """Return the corners of a joint's cross-section, where it lies in the piece."""
    frame = _frame(cut, joint, 0)
    return np.asarray(_HOUSE @ frame[:, :2].T + frame[:, 3])


def _gable(cut: Cut, joint: Joint) -> Axis:
    """Return the way that a gable points: up for a socket in a wall, or else up for a sideways plug."""
    choices = [cut.parts[joint.socket].down.opposite, cut.parts[joint.plug].down.opposite, *Axis]
    return next(axis for axis in choices if axis.dimension != joint.way.dimension)


def _frame(cut: Cut, joint: Joint, inset: float) -> Array:
    """Return the frame of a joint. Its origin is on the face of the socket's part."""
    return face_frame(joint.way.shift(joint.voxel, -1), joint.way, _gable(cut, joint), -inset)


def _union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def _inset_boxes(voxels: Set[Voxel], inset: float) -> list[Array]:
    """Return the corners of boxes whose union is `voxels` with every face moved in by `inset`."""
    return [
        np.array(list(product(*zip(np.add(low, inset), np.subtract(high, inset), strict=True))))
        for low, high in covering_boxes(voxels)
    ]


def _seats(cut: Cut, joint: Joint, inset: float) -> list[Manifold]:
    """Return blocks that carry the plug's part across the gap, wherever it faces the socket's part."""
    part = cut.parts[joint.plug]
    way = np.array(joint.way.value)
    down = np.array(part.down.value)
    facing = {voxel for voxel in part.voxels if joint.way.shift(voxel, 1) in cut.parts[joint.socket].voxels}
    seats = []
    for corners in _inset_boxes(facing, inset):
        is_sideways = not way @ down
        if is_sideways:  # It starts above the chamfers and their ramps, and its underside slopes.
            corners[corners @ down == (corners @ down).max()] -= _RAMP_RISE * CHAMFER * down
        front = corners[corners @ way == (corners @ way).max()] + 2 * inset * way
        if is_sideways:
            front[front @ down == (front @ down).max()] -= 2 * inset * RISE * down
        seats.append(Manifold.hull_points(np.concatenate([corners, front])))
    return seats


def _chamfer_ramps(part: CutPart, piece: Set[Voxel], inset: float) -> Iterator[Manifold]:
    """Yield a small solid to cut from each corner of a part that would hang over the top of a chamfer.

    An upright chamfer ends where the piece spreads out into another part. If it spreads all round the
    corner, the chamfer ends in a flat roof. If it spreads to one side, the roof leans by 45°, which
    slicers may support.
    """
    up = part.down.opposite
    sides = [axis for axis in Axis if axis.dimension != up.dimension]
    corners = [(a, b) for a, b in permutations(sides, 2) if a.dimension != b.dimension]
    # These points are along a, b and up, from the low corner of the voxel above the chamfer.
    beyond = inset  # to the side of the voxel, and no farther, as the part may go on diagonally
    back = -CHAMFER - beyond
    tetrahedron = [
        (beyond, beyond, 0),
        (back, beyond, 0),
        (beyond, back, 0),
        (beyond, beyond, 1.5 * (beyond - back)),
    ]
    slope = [(-CHAMFER, 0), (beyond, 0), (beyond, -_RAMP_RISE * back)]
    wedge = [(along, *point) for along in (-CHAMFER, beyond) for point in slope]
    for below, (a, b) in product(sorted(part.voxels), corners):
        voxel = up.shift(below, 1)
        if voxel not in part.voxels or a.shift(below, 1) in piece:
            continue
        if a.shift(voxel, 1) in piece and not {b.shift(below, 1), b.shift(voxel, 1)} <= piece:
            is_all_round = {b.shift(voxel, 1), a.shift(b.shift(voxel, 1), 1)} <= piece
            frame = np.array([a.value, b.value, up.value])
            corner = np.add(voxel, 0.5) + (0.5 - inset) * (frame[0] + frame[1] - frame[2])
            yield Manifold.hull_points(corner + np.array(tetrahedron if is_all_round else wedge) @ frame)


def _at_height(section: Array, z: float) -> Array:
    return np.column_stack([section, np.full(len(section), z)])


def _grown(section: Array, distance: float) -> Array:
    """Return the corners of a convex polygon whose sides have moved out by `distance`."""
    (corners,) = CrossSection([section]).offset(distance, JoinType.Miter, 10).to_polygons()
    return np.asarray(corners)


def _plug_length(plug_up: Array, inset: float) -> float:
    """Return how far a plug stands out. A sideways one is shorter, as its underside slopes."""
    face = 1 - 2 * inset
    if plug_up[2]:
        return _PLUG_LENGTH * face
    height = float(np.ptp(_HOUSE @ plug_up[:2])) * face - 2 * inset
    return min(_PLUG_LENGTH * face, _SLOPED_SHARE * height / RISE)


def _leaning_prism(section: Array, plug_up: Array, inset: float, rise: float) -> Manifold:
    """Return a prism that gains `rise` along `plug_up` for each unit of z, from the face behind the seat."""
    at_seat = 2 * inset * RISE
    ends = [_at_height(section + plug_up[:2] * (at_seat + rise * z), z) for z in (-0.5, 1)]
    return Manifold.hull_points(np.concatenate(ends))


def _plug(up: Array, inset: float) -> Manifold:
    """Return a plug in its joint's frame, where the printer builds along `up`."""
    face = 1 - 2 * inset
    section = _grown(_HOUSE * face, -inset)
    length = _plug_length(up, inset)
    bevel = min(_LEAD_IN * face, length / 4)
    buried = -2 * inset - 0.1
    rings = [(section, buried), (section, length - bevel), (_grown(section, -bevel / 2), length)]
    plug = Manifold.hull_points(np.concatenate([_at_height(*ring) for ring in rings]))
    # The underside of a sideways plug must rise from the wall.
    return plug if up[2] else plug ^ _leaning_prism(section, up, inset, RISE)


def _socket(up: Array, plug_up: Array, inset: float) -> Manifold:
    """Return the hollow of a socket in its joint's frame, where the two parts are built along these ways."""
    face = 1 - 2 * inset
    section = _HOUSE * face
    depth = _plug_length(plug_up, inset) + _GLUE_ROOM * face
    opens_onto_bed = up[2] > 0
    points = [_at_height(section, -0.01), _at_height(section, depth)]
    if opens_onto_bed:
        points.append(_at_height(np.array([_ROOF_FOOT]) * face, depth + ROOF_RISE * _ROOF_RUN * face))
    socket = Manifold.hull_points(np.concatenate(points))
    if not plug_up[2]:
        # It follows the slope of a sideways plug, as far as it can without an overhang of its own.
        socket ^= _leaning_prism(section, plug_up, inset, 1 / RISE if opens_onto_bed else RISE)
    elif opens_onto_bed:
        # A squashed first layer would narrow a mouth that did not flare.
        flare = _LEAD_IN * face
        mouth = [_at_height(_grown(section, flare * (1 - at)), 1.5 * flare * at) for at in (-0.25, 1.25)]
        socket += Manifold.hull_points(np.concatenate(mouth))
    return socket


def _mark(mark: str, up: Array, inset: float, faces_forward: bool) -> Manifold:
    """Return the grooves of a mark beside a joint, on the plug's face or else the socket's."""
    face = 1 - 2 * inset
    # The socket's face looks the other way, so its mark is turned half round about y in order to read
    # properly.
    turn = np.eye(3) if faces_forward else np.diag([-1.0, 1, -1])
    strokes, radius = mark_strokes(mark)
    place = (*np.multiply(_MARK_PLACE, face), 0)
    sunk = grooves([ends * face for ends in strokes], radius * face, turn @ up)
    return sunk.transform(np.column_stack([turn, place]))
