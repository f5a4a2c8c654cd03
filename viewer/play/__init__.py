"""The playing screen, whatever the game."""
