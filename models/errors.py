"""The one error that this layer raises for input that a player can put right."""


class PuzzleError(ValueError):
    """A puzzle cannot be found, read, made or written.

    The message is one line in the player's language, and it names the cause.
    """
