"""The command line and the terminal game. They start without numpy or OpenGL."""
