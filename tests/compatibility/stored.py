"""Describe a player's settings and progress.

No command prints them, so this is the one module here that uses internal names. When one of those is
renamed, change it here, and keep the keys on the left as they are.
"""


def describe(profile):
    """Return, as a JSON value, what the program has read from the data folder into `profile`."""
    progress = profile.progress
    return {
        "settings": dict(vars(profile.settings)),
        "bests": {" ".join(game): moves for game, moves in progress.bests.items()},
        "solved": sorted(map(" ".join, progress.solved)),
        "played": sorted(map(" ".join, progress.played)),
        "underway": sorted(map(" ".join, progress.underway)),
        "last modes": [list(item) for item in progress.modes.items()],
        "tutorials": sorted(progress.lessons),
        "shelf": profile.shelf.ids,
    }
