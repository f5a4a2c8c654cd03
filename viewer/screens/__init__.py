"""The application and its screens: the gallery and the game. Nothing here needs OpenGL."""
