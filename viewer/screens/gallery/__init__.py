"""The gallery, and the way from a card or a file to a game."""
