"""One module for each command, which is imported only when the command is run."""
