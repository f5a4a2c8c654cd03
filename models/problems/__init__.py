"""Problems: loose pieces and a shape to build, their solutions, and the puzzles that those are."""
