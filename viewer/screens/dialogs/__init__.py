"""What stands in front of a screen: questions, settings, help, export and new puzzles."""
