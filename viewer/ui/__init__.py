"""What every screen is drawn with: the canvas, its widgets and the theme."""
