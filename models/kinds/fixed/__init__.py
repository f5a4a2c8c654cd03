"""Interlocking puzzles in which each piece slides along one fixed axis."""
