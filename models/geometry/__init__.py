"""Meshes of the pieces, boards and pegs. Lengths are in voxels, and z is up."""
