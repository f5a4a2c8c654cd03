"""Files for a 3D printer, and the animated model."""
