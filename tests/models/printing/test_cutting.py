"""The searches on voxels, against plain references that use sets."""

from functools import cache
from itertools import combinations, count, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from burrwood.engine.interlock.voxels import Axis, bounds, detached, shifted
from burrwood.models.printing.cutting import plan
from burrwood.models.printing.cutting.blocks import glue_blocks
from burrwood.models.printing.cutting.grid import Grid
from burrwood.models.printing.cutting.plan import cut_piece
from support.kits import polycubes

# Three arms meet in the middle, and each sticks out on both sides of it.
JACK = frozenset({(1, 1, 1), *(axis.shift((1, 1, 1), 1) for axis in Axis)})
TWIST = frozenset({(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1), (2, 1, 1), (2, 2, 1), (2, 2, 2)})


def lies_flat(voxels, down):
    """Return whether every voxel stands on the bed or on another."""
    lowest = max(voxel[down.dimension] * down.sign for voxel in voxels)
    return all(v[down.dimension] * down.sign == lowest or down.shift(v, 1) in voxels for v in voxels)


def slides_off(moving, still, away):
    return not any(shifted(moving, away.shift((0, 0, 0), distance)) & still for distance in range(1, 16))


def set_partitions(items, most):
    if not items:
        yield []
        return
    first, *others = items
    for parts in set_partitions(others, most):
        for index, part in enumerate(parts):
            yield [*parts[:index], part | {first}, *parts[index + 1 :]]
        if len(parts) < most:
            yield [*parts, frozenset({first})]


def can_join(parts):
    """Return whether (voxels, down) pairs split again and again at a face that can have a joint."""
    if len(parts) == 1:
        return True
    for size, away in product(range(1, len(parts)), Axis):
        for moving in combinations(parts, size):
            still = [part for part in parts if part not in moving]
            has_face = any(
                shifted(a, away.value) & b and (a_down is not away or b_down is not away.opposite)
                for (a, a_down), (b, b_down) in product(still, moving)
            )
            bodies = [frozenset().union(*(voxels for voxels, _down in side)) for side in (moving, still)]
            if has_face and slides_off(*bodies, away) and can_join(moving) and can_join(still):
                return True
    return False


def fewest_parts(voxels):
    """Try every partition, with each part every way up."""

    @cache
    def ways(part):
        return [] if detached(part) else [(part, down) for down in Axis if lies_flat(part, down)]

    def is_enough(most):
        partitions = set_partitions(sorted(voxels), most)
        return any(can_join(stood) for parts in partitions for stood in product(*map(ways, parts)))

    return next(filter(is_enough, count(1)))


def check_cut(voxels, cut):
    assert sorted(voxel for part in cut.parts for voxel in part.voxels) == sorted(voxels)
    for part in cut.parts:
        assert not detached(part.voxels)
        assert lies_flat(part.voxels, part.down)
    groups = [{index} for index in range(len(cut.parts))]
    for joint in cut.joints:
        groups.remove(set(joint.moving))
        groups.remove(set(joint.still))
        groups.append({*joint.moving, *joint.still})
        moving, still = (
            frozenset().union(*(cut.parts[index].voxels for index in side))
            for side in (joint.moving, joint.still)
        )
        assert slides_off(moving, still, joint.push.opposite)
        assert joint.way is not cut.parts[joint.plug].down
        assert joint.voxel in cut.parts[joint.socket].voxels
        assert joint.way.shift(joint.voxel, -1) in cut.parts[joint.plug].voxels
    assert len(groups) == 1
    for index, part in enumerate(cut.parts):
        plugs = [joint.way for joint in cut.joints if joint.plug == index]
        if len(part.voxels) == 1 and len(plugs) == 1:
            assert plugs == [part.down.opposite]
    assert len({joint.voxel for joint in cut.joints}) == len(cut.joints)


@given(polycubes(9))
@example(JACK)
@example(TWIST)
def test_no_cut_has_fewer_parts(voxels):
    cut = cut_piece(voxels)
    check_cut(voxels, cut)
    assert cut.is_fewest
    assert len(cut.parts) == fewest_parts(voxels)


@given(polycubes(28))
def test_larger_pieces_are_cut_into_flat_parts_that_push_together(voxels):
    check_cut(voxels, cut_piece(voxels))


def test_a_piece_too_large_for_the_exact_search_is_cut_greedily(monkeypatch):
    monkeypatch.setattr(plan, "GREEDY_VOXELS", 0)
    shell = frozenset(c for c in product(range(-6, 6), repeat=3) if 16 < sum((a + 0.5) ** 2 for a in c) < 36)
    cut = cut_piece(shell)
    check_cut(shell, cut)
    assert not cut.is_fewest


def test_a_lone_cube_has_its_plug_up_however_the_search_left_it():
    parts = (
        plan.CutPart(frozenset({(0, 0, 0), (0, 1, 0), (0, 0, 1)}), Axis.MINUS_Z),
        plan.CutPart(frozenset({(1, 0, 0)}), Axis.MINUS_Z),
    )
    joint = plan.Joint(1, 0, (0, 0, 0), Axis.MINUS_X, (1,), (0,), Axis.MINUS_X)
    cut = plan.with_plugs_up(plan.Cut(parts, (joint,), is_fewest=False))
    assert cut.parts[1].down is Axis.PLUS_X
    check_cut(cut.voxels, cut)


@given(polycubes(20), st.sampled_from(Axis))
def test_a_sweep_covers_what_single_steps_do(voxels, axis):
    grid = Grid(voxels)
    stepped = {axis.shift(voxel, distance) for voxel in voxels for distance in range(4)}
    assert set(grid.voxels(grid.sweep(grid.mask(voxels), axis))) == stepped & set(grid.voxels(grid.box))


def test_voxels_that_are_not_joined_get_no_joint():
    cut = cut_piece(frozenset({(0, 0, 0), (1, 1, 1)}))
    assert len(cut.parts) == 2
    assert not cut.joints


def test_the_search_stops_when_its_pulse_raises():
    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cut_piece(JACK, cancel)


def is_box(voxels):
    return voxels == set(product(*map(range, *bounds(voxels))))


@given(polycubes(8, side=3))
@example(JACK)
def test_small_pieces_are_glued_from_the_fewest_blocks(voxels):
    blocks = glue_blocks(voxels)
    assert all(map(is_box, blocks))
    assert sorted(voxel for block in blocks for voxel in block) == sorted(voxels)
    assert not any(all(map(is_box, parts)) for parts in set_partitions(sorted(voxels), len(blocks) - 1))
