"""The studio's model: a design, its history and autosave, and the verdict on it."""
