"""The command line and the text game. They start without numpy or OpenGL."""
