"""Solutions and hints under free moves, in plain Python so that play loads no compiler."""
