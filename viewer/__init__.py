"""What a person sees and touches: the command line, the terminal game and the window."""
