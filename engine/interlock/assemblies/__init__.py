"""Finding every way to build a shape from loose pieces, and which of those ways come apart.

`counting.count_assemblies` is the way in. The modules here are plain Python, which settles small problems
sooner than numba can be loaded. Those in `compiled` do the same for large problems.
"""
