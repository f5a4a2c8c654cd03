"""The studio, in which the player draws puzzles. The application imports it only when it is first opened."""
