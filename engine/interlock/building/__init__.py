"""Building: free moves in which the player finds where each piece goes. docs/building.md gives the method.

All of it is plain Python, so that a hint never waits for a compiler.
"""
