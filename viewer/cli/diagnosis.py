"""What a bug report needs to know. Nothing here raises, however broken the installation."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path

from burrwood.models.cores import usable_cores
from burrwood.models.i18n import language_in_use

_TIMEOUT_SECONDS = 30


def facts() -> dict[str, object]:
    """Return versions, folders and the state of OpenGL and the compiler, as plain data in English.

    A question that fails is answered with {"error": cause}.
    """
    return {
        "burrwood": _answer_or_error(partial(metadata.version, "burrwood")),
        "python": f"{platform.python_implementation()} {platform.python_version()} at {sys.executable}",
        "system": _answer_or_error(platform.platform),
        "cores": usable_cores(),
        "language": language_in_use(),
        "encoding": getattr(sys.stdout, "encoding", None),
        "libraries": _answer_or_error(_libraries),
        "folders": {
            "installation": _folder(Path(__file__).parent.parent),
            "player": _answer_or_error(_player_folder),
        },
        "opengl": {use: _answer_or_error(partial(_ask_subprocess, use)) for use in ("window", "pictures")},
        "compiler": _answer_or_error(partial(_ask_subprocess, "compiler")),
    }


def as_text(data: dict[str, object], indent: str = "") -> str:
    """Return the facts as indented lines."""
    return "\n".join(
        f"{indent}{key}:\n{as_text(value, indent + '  ')}"
        if isinstance(value, dict)
        else f"{indent}{key}: {' '.join(str(value).split())}"
        for key, value in data.items()
    )


def _answer_or_error(question: Callable[[], object]) -> object:
    try:
        return question()
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def _libraries() -> dict[str, object]:
    needed = [line for line in metadata.requires("burrwood") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in needed]
    return {name: _answer_or_error(partial(metadata.version, name)) for name in names}


def _folder(path: Path) -> dict[str, object]:
    """Describe a folder. Writing is tried, since permissions say nothing on Windows or a read-only disk."""
    path = path.absolute()
    nearest = next((each for each in (path, *path.parents) if os.path.exists(each)), path)
    trial = nearest / f".burrwood-trial-{os.getpid()}"  # tempfile retries for hours where Windows refuses
    writable = _answer_or_error(trial.touch) is None and _answer_or_error(trial.unlink) is None
    return {"path": str(path), "exists": os.path.isdir(path), "writable": writable}


def _player_folder() -> dict[str, object]:
    from burrwood.models.storage.data_dir import DataDir

    return _folder(DataDir().path)


def _ask_subprocess(question: str) -> object:
    """Ask in another process, since a bad driver or library can take the whole of one down."""
    command = [sys.executable, "-P", "-m", __name__, question]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_SECONDS)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return {"error": f"stopped with status {done.returncode}. {last_line}"}
    return json.loads(done.stdout.splitlines()[-1])


def _opengl(headless: bool) -> dict[str, object]:
    from burrwood.viewer.gl.context import describe_opengl

    return describe_opengl(on_desktop=not headless)


def _compiler() -> dict[str, object]:
    import numba

    from burrwood.engine.jit import cache_folder

    works = numba.njit(lambda number: number + 1)(1) == 2
    cache = cache_folder()
    return {"numba": numba.__version__, "works": works, "cache": cache and _folder(Path(cache))}


if __name__ == "__main__":
    _QUESTIONS = {"window": partial(_opengl, False), "pictures": partial(_opengl, True)}
    print(json.dumps(_answer_or_error(_QUESTIONS.get(sys.argv[1], _compiler))))
