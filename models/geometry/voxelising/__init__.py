"""From a mesh to the voxels that the designer fills."""
