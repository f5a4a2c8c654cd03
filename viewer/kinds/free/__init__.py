"""What is particular to free moves."""
