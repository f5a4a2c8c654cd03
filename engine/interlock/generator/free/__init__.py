"""Designing puzzles for free moves, in which any group of pieces slides along x, y or z."""
