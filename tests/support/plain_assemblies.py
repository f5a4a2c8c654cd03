"""A reference count of assemblies, straight from the rules, and small problems to check the searches on."""

from collections import Counter
from itertools import product
from unittest import mock

from hypothesis import strategies

from burrwood.engine.interlock.assemblies import counting
from burrwood.engine.interlock.assemblies.problem import PieceEntry, PlacedPiece, Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.orientations import MATRICES, rotated
from burrwood.engine.interlock.voxels import bounds, minus, plus
from burrwood.engine.search import Budget

SEARCHES = "plain", "compiled"


def box(*sides):
    """Return the cells of a solid box, with no colours."""
    return dict.fromkeys(product(*map(range, sides)), 0)


def flat(*rows):
    """Return the cells of a piece that is drawn in one layer."""
    return {(x, y, 0): 0 for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def moved(cells, turn, corner=(0, 0, 0)):
    """Return the cells after a turn, with the low corner of their box at `corner`."""
    voxels = rotated(turn, cells)
    shift = minus(corner, bounds(voxels)[0])
    return {plus(voxel, shift): colour for voxel, colour in zip(voxels, cells.values(), strict=True)}


def looks(cells, turns=MATRICES[:24]):
    """Return the distinct forms that the turns give a piece."""
    return frozenset(frozenset(moved(cells, turn).items()) for turn in turns)


def turns_of(problem):
    """Return the matrices of the rotations that a problem allows, and those of their mirror images."""
    return [
        [turn for turn in turns if problem.may_flip or rotated(turn, [(0, 0, 1)]) == [(0, 0, 1)]]
        for turns in (MATRICES[:24], MATRICES[24:])
    ]


def all_assemblies(problem):
    """Return every assembly, images included, as a set of (entry, coloured cells)."""
    rows = []
    for entry, piece in enumerate(problem.entries):
        for look, target in product(looks(piece.cells, turns_of(problem)[0]), problem.result):
            shift = minus(target, min(look)[0])
            cells = {plus(voxel, shift): colour for voxel, colour in look}
            if all(v in problem.result and problem.allows(c, problem.result[v]) for v, c in cells.items()):
                rows.append((entry, frozenset(cells.items()), frozenset(cells)))
    varies = any(entry.least != entry.most for entry in problem.entries)
    most_holes = problem.most_holes if varies and problem.most_holes is not None else len(problem.result)

    def fill(chosen, empty, holes):
        used = Counter(entry for entry, _ in chosen)
        if not empty:
            if holes <= most_holes and in_range(problem, used):
                yield frozenset(chosen)
            return
        cell = min(empty)
        if cell in problem.optional:
            yield from fill(chosen, empty - {cell}, holes + 1)
        for entry, cells, voxels in rows:
            if cell in voxels and voxels <= empty and used[entry] < problem.entries[entry].most:
                yield from fill([*chosen, (entry, cells)], empty - voxels, holes)

    return list(fill([], frozenset(problem.result), 0))


def in_range(problem, used):
    """Return whether each entry is used an allowed number of times."""
    return all(entry.least <= used[index] <= entry.most for index, entry in enumerate(problem.entries))


def partners(problem):
    """Return the mirror partner of each entry that has one."""
    entries = problem.entries
    found = {}
    own, mirrored = ([looks(entry.cells, turns) for entry in entries] for turns in turns_of(problem))
    spans = [(entry.least, entry.most) for entry in entries]
    for by_range, one, other in product((True, False), range(len(entries)), range(len(entries))):
        if own[one] == mirrored[one]:
            found[one] = one
        elif own[one] == mirrored[other] and not {one, other} & found.keys():
            found |= {one: other, other: one} if spans[one] == spans[other] or not by_range else {}
    return found


def classes(problem):
    """Return one assembly of each class."""
    marked = {voxel: (colour, voxel in problem.optional) for voxel, colour in problem.result.items()}
    corner = bounds(marked)[0]
    partner = partners(problem)
    maps = []
    for number, turn in enumerate(MATRICES):
        is_allowed = any(turn in turns for turns in turns_of(problem))
        if is_allowed and (image := moved(marked, turn, corner)) == marked:
            owner = partner if number >= 24 else {entry: entry for entry in range(len(problem.entries))}
            maps.append((dict(zip(marked, image, strict=True)), owner))
    seen = set()
    kept = []
    for assembly in all_assemblies(problem):
        if assembly not in seen:
            kept.append([PlacedPiece(entry, dict(cells)) for entry, cells in assembly])
            for to, owner in maps:
                seen.add(
                    frozenset(
                        (owner.get(e), frozenset((to[v], c) for v, c in cells)) for e, cells in assembly
                    )
                )
    return kept


def small_problem(random):
    """Return a box that is cut up at random, with copies, ranges, mirror pairs, holes and colours."""
    result = box(*random.choice([(2, 2, 2), (2, 2, 2), (3, 2, 2), (3, 3, 1), (4, 2, 1), (2, 2, 3)]))
    cells = random.sample(sorted(result), len(result))
    pieces = []
    coloured = random.random() < 0.3
    while cells:
        size = random.choice([1, 2, 3, 4, 4, 4, 5])
        piece, cells = cells[:size], cells[size:]
        pieces.append({voxel: random.choice([0, 0, 1, 2]) if coloured else 0 for voxel in piece})
    pieces += [moved(piece, MATRICES[24]) for piece in pieces[: random.choice([0, 0, 1, 4])]]
    ranged = len(result) < sum(map(len, pieces)) or random.random() < 0.3
    copies = {}
    for number, piece in enumerate(pieces):
        copies.setdefault(looks(piece) if random.random() < 0.8 else number, []).append(piece)
    entries = []
    for piece, *more in copies.values():
        count = 1 + len(more)
        span = (
            random.choice([(0, count), (0, count), (0, 2), (1, 2), (count, count)])
            if ranged
            else (count, count)
        )
        groups = {group: random.randint(1, 2) for group in (1, 2) if random.random() < 0.25}
        entries.append(PieceEntry(piece, *span, groups))
    if not ranged and len(entries) > 2 and random.random() < 0.4:
        entries.pop()
        optional = result
    else:
        optional = random.choice([[], [], [voxel for voxel in result if voxel[0] == 1], [min(result)]])
    if coloured:
        outer, middle = random.choice([(0, 1), (1, 2), (0, 0)])
        result = {voxel: middle if voxel[0] == 1 else outer for voxel in result}
    pairs = frozenset(pair for pair in product((1, 2), repeat=2) if random.random() < 0.7)
    return Problem(result, entries, frozenset(optional), pairs, random.choice([None, None, 0, 1]))


def tangle(random):
    """Return clouds of voxels in one another's way, which take some moves to part or never do."""
    count = random.randint(2, 5)
    side = random.choice([3, 4, 4, 5])
    cells = random.sample(
        sorted(box(side, side, side)), min(side**3 - 4, count * random.randint(3, side + 6))
    )
    return [dict.fromkeys(cells[piece::count], 0) for piece in range(count)]


def pinned(pieces, groups=None):
    """Return a problem whose only assembly is the pieces as they lie, as each voxel has its own colour."""
    voxels = [voxel for piece in pieces for voxel in piece]
    result = {voxel: 1 + number % 255 for number, voxel in enumerate(voxels)}
    entries = [
        PieceEntry({voxel: result[voxel] for voxel in piece}, groups=groups[number] if groups else {})
        for number, piece in enumerate(pieces)
    ]
    return Problem(result, entries, colour_pairs=frozenset((colour, colour) for colour in result.values()))


def _pinned_tangle(random):
    pieces = tangle(random)
    return pinned(pieces, [{1: 1} if random.random() < 0.3 else {} for _ in pieces])


def _suits_the_reference(problem):
    """Return False for a problem with so many tiny pieces that the reference count would be slow."""
    return sum(entry.most for entry in problem.entries if len(entry.cells) < 3) < 4


_randoms = strategies.randoms(use_true_random=True)
small_problems = _randoms.map(small_problem).filter(_suits_the_reference)
tangles = _randoms.map(_pinned_tangle)

CUBE = box(1, 1, 1)
SCREW = {(0, 0, 0): 0, (1, 0, 0): 0, (1, 1, 0): 0, (1, 1, 1): 0}
_SOMA_PIECES = [
    flat("##", "#."),
    flat("###", "#.."),
    flat("###", ".#."),
    flat("##.", ".##"),
    SCREW,
    moved(SCREW, MATRICES[24]),
    flat("##", "#.") | {(0, 0, 1): 0},
]
SOMA = Problem(box(3, 3, 3), [PieceEntry(piece) for piece in _SOMA_PIECES])


def hint_solver_level(problem, assembly):
    """Return an assembly's level by the hint solver. As in a count, even a single group must split."""
    if len(assembly) < 2:
        return None
    rules = problem.rules(assembly)
    if rules.is_finished(rules.everyone):
        sides = [rules.everyone - {piece} for piece in rules.everyone]
        rules = FreeMoves(rules.shapes, [((side, len(side)),) for side in sides])
    return level(rules, Budget())


def only(search):
    """Return a context in which counts use the "plain" or the "compiled" search, whatever their size."""
    return mock.patch.object(counting.compiled_start, "try_within", return_value=search == "compiled")


def counted(problem, search, **options):
    """Return the tally of a count by one of `SEARCHES`."""
    with only(search):
        counting.count_assemblies(problem, tally := Tally(), Budget(300), **options)
    return tally


def totals(problem, search, **options):
    """Return the assemblies, the solutions and the highest level of a count, which must be complete."""
    tally = counted(problem, search, **options)
    assert tally.finished
    assert not tally.undecided
    return tally.assemblies, tally.solutions, tally.highest_level
