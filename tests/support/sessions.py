"""Sessions for the tests of what is stored."""

from burrwood.models import load
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir

WIN = ["1++", "2+", "3++", "2++"]  # It wins interlock-3 at par.


def resume(puzzle="interlock-3", *actions, mode=STANDARD):
    """Open a puzzle as a new run of the program would, and play `actions`."""
    session = Session(Profile(DataDir()), load(puzzle), mode)
    for action in actions:
        assert session.act(action).accepted
    return session


def only_file(folder):
    """Return the one file in a folder."""
    (path,) = folder.iterdir()
    return path
