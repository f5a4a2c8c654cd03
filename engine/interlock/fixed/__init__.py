"""Shortest solutions under fixed axes. docs/interlock-solver.md has the method."""
