"""Run the tests, and then one real game, with Windows Python under Wine.

    python3 scripts/run_in_wine.py FOLDER [--game-only] [pytest arguments]
    python3 scripts/run_in_wine.py FOLDER --bundle

With --bundle it builds the download for Windows in FOLDER/checkout/dist, and runs its smoke test instead.

This is for Linux, and needs Debian's `wine` and `wine64`, `micromamba`, and what scripts/run_tests.py
installs. The Wine prefix, Python and the libraries are put in FOLDER, which takes about 2 GB, and are
used again on later runs. The last frame of the game is saved there as wine.png.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from environment import PYTHON, ROOT, prepare

PYTHON_VERSION = "3.11"
NO_WHEEL = "font-source-sans-pro"  # It is pure Python, so its wheel can be built here.


def run(*command: object, **options: object) -> None:
    """Run a command, and stop this script if it fails."""
    status = subprocess.call(list(map(str, command)), **options)
    if status:
        sys.exit(f"{command[0]} failed with status {status}.")


def windows_path(path: Path) -> str:
    """Return a path as programs under Wine see it."""
    return "Z:" + str(path).replace("/", "\\")


def install_python(folder: Path) -> None:
    """Make a Wine prefix that claims to be Windows 10, and unpack conda-forge's Python for Windows."""
    if not (folder / "prefix").exists():
        run("wineboot", "--init")
        run("winecfg", "-v", "win10")
    if not (folder / "python").exists():
        target = ["--prefix", folder / "python", "--platform", "win-64", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--quiet", *target, f"python={PYTHON_VERSION}")
        # Windows would take this stray folder for "Lib".
        shutil.rmtree(folder / "python" / "lib", ignore_errors=True)


def install_burrwood(folder: Path) -> None:
    """Install the Windows wheels of this checkout and its test libraries, using this system's pip."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    # pip judges markers by the system that it runs on, so it would leave out these two.
    needed = [*project["dependencies"], *project["optional-dependencies"]["test"], "colorama", "tzdata"]
    wheels = folder / "wheels"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, NO_WHEEL)
    libraries = folder / "python" / "Lib" / "site-packages"
    for_windows = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"]
    install = [*pip, "install", "--upgrade", "--no-compile", "--target", libraries]
    run(*install, *for_windows, "--find-links", wheels, *needed)
    run(*install, "--no-deps", ROOT)


def try_bundle(folder: Path) -> None:
    """Build the download for Windows, in a copy that has a .venv of its own, and run the smoke test on it."""
    checkout = folder / "checkout"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    for stale in ("engine", "models", "shaders", "viewer"):
        shutil.rmtree(checkout / stale, ignore_errors=True)
    shutil.copytree(ROOT, checkout, ignore=left_out, dirs_exist_ok=True)
    run("wine", folder / "python" / "python.exe", "scripts/bundle.py", cwd=checkout)
    download = max((checkout / "dist").glob("*.zip"), key=os.path.getmtime)
    run("wineserver", "--wait")  # The test has a display of its own, which a running Wine would not use.
    # The download relies on the system's C runtime, as it may on Windows 10.
    shutil.copy(folder / "python" / "ucrtbase.dll", folder / "prefix" / "drive_c" / "windows" / "system32")
    variables = os.environ | {"BURRWOOD_DOWNLOAD": str(download)}
    run(PYTHON, "-m", "pytest", "tests/bundle/smoke.py", cwd=ROOT, env=variables)


def run_again_on_private_display() -> int:
    """Run this script under Xvfb, and return its exit status.

    Its streams are pipes, since Python under Wine cannot start with one of them redirected to a file.
    """
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24 -nolisten tcp"]
    with subprocess.Popen(
        [*display, sys.executable, *sys.argv],
        env=os.environ | {"BURRWOOD_IN_XVFB": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as script:
        for line in script.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    return script.returncode


def main() -> None:
    """Set up, and run the tests and the game on a private X display."""
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    if missing := [name for name in ("wine", "micromamba", "xvfb-run", "xdotool") if not shutil.which(name)]:
        sys.exit(f"These programs are missing: {', '.join(missing)}.")
    if "BURRWOOD_IN_XVFB" not in os.environ:
        sys.exit(run_again_on_private_display())

    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    python = folder / "python" / "python.exe"
    os.environ |= {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEPATH": windows_path(python.parent / "Library" / "bin"),
        # Wine's own C runtime lacks functions that numpy needs, so Python's copy is preferred.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
    }
    prepare("test")
    install_python(folder)
    try:
        if "--bundle" in sys.argv:
            try_bundle(folder)
            return
        install_burrwood(folder)
        if "--game-only" not in sys.argv:
            run("wine", python, "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[2:], cwd=ROOT)
        run(PYTHON, "-m", "support.wine_game", python, folder / "wine.png", cwd=ROOT / "tests")
    finally:
        subprocess.call(["wineserver", "--kill"])  # This ends only the processes of our own prefix.


if __name__ == "__main__":
    main()
