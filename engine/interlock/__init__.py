"""Interlocking puzzles, whose pieces are made of voxels and slide without turning."""
