"""Peg solitaire on square and triangular grids: its rules and its solvers.

`grid`, `moves` and `rules` are all that a game needs, and they use no library. The other modules
are the solvers, which use numpy. docs/peg-solver.md gives an overview of their methods.
"""
