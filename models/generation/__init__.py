"""New puzzles on demand: the shapes that they fill, their codes, and the puzzles of the day."""
