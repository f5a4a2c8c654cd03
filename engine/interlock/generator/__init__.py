"""The search for new fixed-axis puzzles, and the proof that each is a good one."""
