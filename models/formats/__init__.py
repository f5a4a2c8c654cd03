"""Readers and writers of the file formats that hold puzzles and shapes."""
