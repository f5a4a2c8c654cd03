"""Build the download for this system in dist/: a program that needs no Python. See docs/download.md."""

import sys

from environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare("bundle")
    hand_over(str(ROOT / "scripts" / "bundling" / "build.py"), *sys.argv[1:])
