"""What a bug report needs to know. Nothing here raises, however broken the installation."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from importlib import metadata
from pathlib import Path

from burrwood.models.i18n import language_in_use

_PATIENCE = 30  # seconds


def facts() -> dict[str, object]:
    """Plain data, in English but for the cause of a lack of OpenGL. What fails is {"error": why}."""
    return {
        "burrwood": _tried(partial(metadata.version, "burrwood")),
        "python": f"{platform.python_implementation()} {platform.python_version()} at {sys.executable}",
        "system": _tried(platform.platform),
        "cores": os.cpu_count(),
        "language": language_in_use(),
        "encoding": getattr(sys.stdout, "encoding", None),
        "libraries": _tried(_libraries),
        "folders": {
            "installation": _folder(Path(__file__).parent.parent),
            "player": _tried(_player_folder),
        },
        "opengl": {use: _tried(partial(_apart, use)) for use in ("window", "pictures")},
        "compiler": _tried(partial(_apart, "compiler")),
    }


def as_text(data: dict[str, object], indent: str = "") -> str:
    return "\n".join(
        f"{indent}{key}:\n{as_text(value, indent + '  ')}"
        if isinstance(value, dict)
        else f"{indent}{key}: {' '.join(str(value).split())}"
        for key, value in data.items()
    )


def _tried(question: Callable[[], object]) -> object:
    try:
        return question()
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def _libraries() -> dict[str, object]:
    needed = [line for line in metadata.requires("burrwood") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in needed]
    return {name: _tried(partial(metadata.version, name)) for name in names}


def _folder(path: Path) -> dict[str, object]:
    """Writing is tried, as permissions do not tell on Windows, nor of a read-only disk."""
    path = path.absolute()
    nearest = next((each for each in (path, *path.parents) if os.path.exists(each)), path)
    trial = nearest / f".burrwood-trial-{os.getpid()}"  # tempfile retries for hours where Windows refuses
    writable = _tried(trial.touch) is None and _tried(trial.unlink) is None
    return {"path": str(path), "exists": os.path.isdir(path), "writable": writable}


def _player_folder() -> dict[str, object]:
    from burrwood.models.storage.data_dir import DataDir

    return _folder(DataDir().path)


def _apart(question: str) -> object:
    """Ask in another process, since a bad driver or library can take the whole of one down."""
    command = [sys.executable, "-P", "-m", __name__, question]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return {"error": f"stopped with status {done.returncode}. {last_words}"}
    return json.loads(done.stdout.splitlines()[-1])


def _opengl(headless: bool) -> dict[str, object]:
    from burrwood.viewer.gl.context import open_window

    window = open_window(visible=False, on_desktop=not headless)
    from pyglet.gl import gl_info

    with closing(window):
        return {"version": gl_info.get_version_string(), "renderer": gl_info.get_renderer()}


def _compiler() -> dict[str, object]:
    import numba

    from burrwood.engine.jit import cache_folder

    works = numba.njit(lambda number: number + 1)(1) == 2
    cache = cache_folder()
    return {"numba": numba.__version__, "works": works, "cache": cache and _folder(Path(cache))}


if __name__ == "__main__":
    _QUESTIONS = {"window": partial(_opengl, False), "pictures": partial(_opengl, True)}
    print(json.dumps(_tried(_QUESTIONS.get(sys.argv[1], _compiler))))
