"""The 3D scene as plain data, with its camera, picking and motion. z is up; lengths are in voxels."""
