"""Building, the mode of free moves in which the player finds where each piece goes."""
