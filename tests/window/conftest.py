import ctypes.util
import os
import sys

import pytest

from support import ROOT
from support.desktop import missing_programs, x_display

_LIBRARIES = ("GL", "EGL", "X11")


@pytest.fixture(scope="session", autouse=True)
def system_packages():
    if sys.platform != "linux":
        pytest.skip("the window tests need Linux, for Xvfb")
    if missing := missing_programs() + [name for name in _LIBRARIES if not ctypes.util.find_library(name)]:
        packages = " ".join((ROOT / "tests" / "system-packages.txt").read_text().split())
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"the window tests lack {', '.join(missing)}. Run: sudo apt-get install {packages}")


@pytest.fixture(scope="session")
def display():
    with x_display() as name:
        yield name
