"""The project's private Python environment, made on first use with only the standard library and pip."""

import hashlib
import importlib.util
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IDENTITY = ascii((os.path.realpath(sys.base_prefix), sys.version_info[:2])).encode()  # of this Python


def prepare(extra: str = "") -> None:
    """Install Burrwood, with an extra if one is named, unless that is done and the project is unchanged."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit(f"Burrwood needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = f"installed-{extra or 'game'}-{recipe[:12]}"
    receipt = FOLDER / f"{installed}-{hashlib.sha256(IDENTITY).hexdigest()[:8]}"
    if receipt.exists() and os.path.exists(PYTHON):
        return
    if advice := unsupported(sysconfig.get_platform(), platform.machine(), sys.version_info[:2]):
        if any(FOLDER.glob(f"{installed}-*")) and os.path.exists(PYTHON):
            return  # A Python that suits has made the environment already.
        sys.exit(advice)
    print(f"Setting up {FOLDER} (only this once)...", file=sys.stderr)
    # Debian and Ubuntu ship Python without ensurepip. There the user's own pip fills the environment.
    has_own_pip = importlib.util.find_spec("ensurepip") is not None
    pip = [PYTHON, "-m", "pip"] if has_own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    # Without --clear, venv would keep the links to another Python, even to one that has been removed.
    options = [
        *([] if is_made_by_this_python() else ["--clear"]),
        *([] if has_own_pip else ["--without-pip"]),
    ]
    venv = [sys.executable, "-m", "venv", *options, FOLDER]
    install = [
        *pip,
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-e",
        f".[{extra}]" if extra else ".",
    ]
    for command in (venv, install):
        try:
            failed = subprocess.call(command, cwd=ROOT, stdout=sys.stderr, stdin=subprocess.DEVNULL)
        except KeyboardInterrupt:
            sys.exit(130)
        if failed:
            sys.exit(f"The set-up failed; the cause is above.{likely_cure(command is install, has_own_pip)}")
    compile_source()
    receipt.touch()


def is_made_by_this_python() -> bool:
    """Return whether the environment's Python starts, and is this one or a link to it."""
    question = "import os, sys; print(ascii((os.path.realpath(sys.base_prefix), sys.version_info[:2])))"
    try:
        return subprocess.run([PYTHON, "-I", "-c", question], capture_output=True).stdout.strip() == IDENTITY
    except OSError:
        return False


def unsupported(system: str, machine: str, version: "tuple[int, int]") -> str:
    """Return what to do if numba is not built for this Python on this system, or else nothing."""
    if system.startswith("macosx") and machine == "x86_64" and version >= (3, 14):
        return "On an Intel Mac, Burrwood needs Python 3.11 to 3.13. Install one, and start again with it."
    if system == "win-arm64" and version in ((3, 11), (3, 15)):
        return "On Windows for Arm, Burrwood needs Python 3.12 to 3.14. Install one, and start again with it."
    return ""


def likely_cure(was_installing: bool, has_own_pip: bool) -> str:
    """Return the sentences that may help after a failed set-up, each with a space before it."""
    network = " Installing needs a network connection." if was_installing else ""
    if has_own_pip or sys.platform != "linux":
        return network
    return f"{network} On Debian or Ubuntu it may need: sudo apt-get install python3-venv"


def compile_source() -> None:
    """Write the source's bytecode, as pip does for an ordinary installation.

    Where PYTHONDONTWRITEBYTECODE is set, each start would otherwise compile all of it again.
    """
    subprocess.call(
        [PYTHON, "-m", "compileall", "-qq", "engine", "models", "viewer", "tests/support"], cwd=ROOT
    )


def hand_over(*arguments: str) -> None:
    """Become the environment's Python. Windows cannot replace a process, so there we wait for it."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_signal: None)  # Ctrl+C reaches it too, and it decides
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
