"""The kinds of puzzle. Each is one `PuzzleKind` record in a folder of its own, listed in registry.py."""
