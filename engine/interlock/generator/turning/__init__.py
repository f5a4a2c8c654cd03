"""The designer's search for puzzles that need a turn."""
