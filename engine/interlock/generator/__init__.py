"""The search for new interlocking puzzles, and the proof that each one keeps its guarantees.

The modules in this folder are shared by both sets of rules. The folders `fixed` and `free` each add a
`DesignSpace`, which tells the shared search how to change, score and prove a design under their rules.
"""
