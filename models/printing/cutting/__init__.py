"""Cuts a piece into parts that print without supports, and finds the order in which they join.

Everything here works on voxels. `printing/joints.py` turns the answer into solids.
"""
