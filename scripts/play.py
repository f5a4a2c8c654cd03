"""Play Burrwood from a clone. Any arguments go to the `burrwood` command."""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    prepare()
    hand_over("-m", "burrwood.viewer", *sys.argv[1:])
