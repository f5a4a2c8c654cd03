"""Interlocking puzzles in which any group of pieces may slide along any axis."""
