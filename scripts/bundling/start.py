"""The bundled program's entry point. It undoes what freezing changes, and runs the `burrwood` command."""

import os
import sys
from pathlib import Path

from burrwood.viewer.cli.main import main

if sys.platform == "linux":
    # The programs that we start, such as a file manager, must not load the bundle's libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # A helper process then sets that path for itself.
else:
    # Helpers run this program, which gets no busy cursor and no place in the Dock. numba also stamps
    # compiled code with it, so the window and the command line share one cache.
    sys.executable = str(Path(sys.executable).with_stem("burrwood-cli"))

sys.exit(main())
