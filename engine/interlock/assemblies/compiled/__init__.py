"""The count of assemblies for large problems, with numpy tables and loops that numba compiles."""
