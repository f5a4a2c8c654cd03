"""What is particular to fixed axes."""
