"""Everything that calls OpenGL."""
