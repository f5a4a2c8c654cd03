"""The table of the standard game."""

import lzma
from itertools import pairwise

import numpy as np
import pytest

from burrwood.engine.pegs.bitboard import distinct, links
from burrwood.engine.pegs.table import CENTRE, FULL, START, Table, cross_board, cross_symmetries, next_layer
from burrwood.models import load
from burrwood.models.kinds.pegs import table_file
from burrwood.models.kinds.pegs.table_file import load_table
from support.plain_pegs import played
from support.puzzles import SHORTEST_DEAD_END


def test_the_table_has_the_published_counts():
    table = load_table()
    everything = distinct(np.concatenate([table.stored, cross_symmetries().canonical(table.stored ^ FULL)]))
    pegs = np.bitwise_count(everything)
    layers = [everything[pegs == count] for count in range(1, 32)] + [cross_board().batch([START])]
    assert len(table) == sum(map(len, layers)) == 1_679_073

    # Each position's solutions: a row for those that end anywhere, and one for those in the centre.
    solutions = np.array([[1] * len(layers[0]), layers[0] == CENTRE], np.int64)
    to_the_centre = np.count_nonzero(solutions[1])
    for below, layer in pairwise(layers):
        found = links(cross_board(), layer, below, cross_symmetries())
        onward = solutions[:, found.children]
        solutions = np.zeros((2, len(layer)), np.int64)
        for total, part in zip(solutions, onward, strict=True):
            np.add.at(total, found.parents, part)
        assert solutions[0].all()
        to_the_centre += np.count_nonzero(solutions[1])
    assert to_the_centre == 1_679_072
    assert solutions[:, 0].tolist() == [81_723_294_080_159_936, 40_861_647_040_079_968]


def test_the_shortest_dead_end_is_six_jumps():
    board = cross_board()
    layer = board.batch([START])
    for _ in range(6):
        assert all(board.moves(position) for position in layer.tolist())
        layer = next_layer(layer)
    game = played(load("peg-full").rules, SHORTEST_DEAD_END)
    assert game.stuck
    assert [board.pack(state) in load_table() for state in game.states] == [True] * 6 + [False]


def test_the_command_rebuilds_the_table_bit_for_bit(tmp_path, monkeypatch):
    shipped = table_file.PATH.read_bytes()
    monkeypatch.setattr(table_file, "PATH", tmp_path / "winnable.xz")
    table_file.main()
    assert table_file.PATH.read_bytes() == shipped


def test_a_damaged_or_newer_table_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        Table.decode(table_file.PATH.read_bytes()[:1000])
    with pytest.raises(ValueError, match="version 2"):
        Table.decode(lzma.compress(b"BURRPEGS\3\0\0\0"))
