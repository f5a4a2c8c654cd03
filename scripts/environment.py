"""The project's private Python environment, made on first use with only the standard library and pip."""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> None:
    """Install Burrwood, with an extra if one is named, unless that is done and the project is unchanged."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit(f"Burrwood needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    receipt = FOLDER / f"installed-{extra or 'game'}-{recipe[:12]}"
    if receipt.exists() and PYTHON.exists():
        return
    print(f"Setting up {FOLDER} (only this once)...", file=sys.stderr)
    # Debian and Ubuntu ship Python without ensurepip. There the user's own pip fills the environment.
    has_own_pip = importlib.util.find_spec("ensurepip") is not None
    pip = [PYTHON, "-m", "pip"] if has_own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    venv = [sys.executable, "-m", "venv", *([] if has_own_pip else ["--without-pip"]), FOLDER]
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
            sys.exit(
                "The set-up failed; the cause is above. It needs a network connection, and on Debian or "
                "Ubuntu it may need: sudo apt-get install python3-venv"
            )
    compile_source()
    receipt.touch()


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
