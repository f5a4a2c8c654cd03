"""A module for each command, loaded when it is run."""
