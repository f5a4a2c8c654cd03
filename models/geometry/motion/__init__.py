"""Where the solids of a puzzle are drawn, at rest and during a move. The window and the GLB share this."""
