"""What is kept for the player: saves, progress and settings. docs/files.md gives the formats."""
