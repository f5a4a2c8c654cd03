"""The fixed-axis rules and their solver. docs/interlock-solver.md gives an overview of the method."""
