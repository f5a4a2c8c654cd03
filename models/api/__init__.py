"""What the commands and scripts call: load, solve, analyse, generate and export."""
