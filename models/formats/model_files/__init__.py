"""Readers of the files that can give a new puzzle its shape: meshes, voxel art and other puzzles."""
