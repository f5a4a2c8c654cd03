"""Interlocking puzzles: voxel pieces that slide."""
