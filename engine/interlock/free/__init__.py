"""The free-move rules and their solver. docs/free-solver.md gives an overview of the method.

The solver is plain Python, so that a hint never waits for a compiler.
"""
