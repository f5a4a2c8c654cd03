"""A game being played and remembered, written once for the window and the terminal."""
