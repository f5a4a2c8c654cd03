"""Interlocking puzzles in words, in 3D and in the hand."""
