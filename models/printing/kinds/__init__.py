"""The parts and the pages of each kind of puzzle."""
