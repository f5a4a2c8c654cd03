"""What the two kinds of interlocking puzzle, fixed axes and free moves, have in common."""
