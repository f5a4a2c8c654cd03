"""A problem's pieces as its designer lists them, and the entries that they make for the engine.

In our own lists, pieces that look the same are copies of one entry. As entries of their own they would be
told apart, and each assembly would be counted once for every way of swapping them. BurrTools does tell its
entries apart, so a piece from there may be marked as distinct.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from burrwood.engine.interlock.assemblies.problem import PieceEntry
from burrwood.engine.interlock.assemblies.solids import coloured_form
from burrwood.models.puzzle import ListedPiece, NamedProblem


def with_pieces(source: NamedProblem, pieces: Sequence[ListedPiece]) -> NamedProblem:
    """Return a problem whose entries are made from `pieces`."""
    alike = _alike(pieces, source.problem.may_flip)
    entries = [_merged([pieces[place].entry for place in places]) for places in alike]
    return replace(
        source,
        problem=replace(source.problem, entries=entries),
        piece_names=tuple(pieces[first].name for first, *_others in alike),
        piece_numbers=tuple(pieces[first].number or first + 1 for first, *_others in alike),
        listed=tuple(pieces),
    )


def listed_pieces(source: NamedProblem) -> list[ListedPiece]:
    """Return pieces from which `with_pieces` makes the same entries."""
    if source.listed:
        return list(source.listed)
    problem = source.problem
    pieces = [ListedPiece(entry, source.piece_name(index)) for index, entry in enumerate(problem.entries)]
    twins = {place for _first, *others in _alike(pieces, problem.may_flip) for place in others}
    return [piece._replace(is_distinct=place in twins) for place, piece in enumerate(pieces)]


def numbers_of_copies(source: NamedProblem) -> list[list[int]]:
    """Return for each entry the designer's number of each copy that it may have."""
    pieces = listed_pieces(source)
    return [
        [pieces[place].number or place + 1 for place in places for _copy in range(pieces[place].entry.most)]
        for places in _alike(pieces, source.problem.may_flip)
    ]


def _alike(pieces: Sequence[ListedPiece], may_flip: bool) -> list[list[int]]:
    """Return the places in the list of the pieces that make up each entry."""
    volumes = Counter(len(piece.entry.cells) for piece in pieces)
    alike: dict[object, list[int]] = {}
    for place, piece in enumerate(pieces):
        entry = piece.entry
        if piece.is_distinct or not entry.most or volumes[len(entry.cells)] == 1:
            alike[place] = [place]
        else:
            look = coloured_form(entry.cells, may_flip), frozenset(entry.groups)
            alike.setdefault(look, []).append(place)
    return list(alike.values())


def _merged(copies: Sequence[PieceEntry]) -> PieceEntry:
    first = copies[0]
    return PieceEntry(
        dict(sorted(first.cells.items())),
        sum(copy.least for copy in copies),
        sum(copy.most for copy in copies),
        {group: sum(copy.groups[group] for copy in copies) for group in first.groups},
    )
