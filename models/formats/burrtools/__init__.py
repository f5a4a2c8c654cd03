"""BurrTools .xmpuzzle files."""
