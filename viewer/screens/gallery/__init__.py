"""Choosing a puzzle: the gallery, the browser of solutions, and the way from either to a game."""
