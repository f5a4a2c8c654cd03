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
from burrwood.viewer.helper_process import start_helper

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
        "opengl": {use: _answer_or_error(partial(ask_helper, use)) for use in ("window", "pictures")},
        "compiler": _answer_or_error(partial(ask_helper, "compiler")),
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


def answer(question: str) -> None:
    """Print the answer to "window", "pictures" or "compiler" as JSON. This runs in a helper process."""
    questions: dict[str, Callable[[], object]] = {
        "window": partial(_opengl, False),
        "pictures": partial(_opengl, True),
        "compiler": _compiler,
    }
    print(json.dumps(_answer_or_error(questions[question])))


def ask_helper(question: str) -> object:
    """Have another process `answer`, since a bad driver or library can take the whole of one down."""
    with start_helper("diagnosis", question, errors=subprocess.PIPE) as helper:
        try:
            output, errors = helper.communicate(timeout=_TIMEOUT_SECONDS)
        finally:
            helper.kill()
    if helper.returncode:
        last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
        return {"error": f"stopped with status {helper.returncode}. {last_line}"}
    return json.loads(output.splitlines()[-1])


def _opengl(headless: bool) -> dict[str, object]:
    from burrwood.viewer.gl.context import describe_opengl

    return describe_opengl(on_desktop=not headless)


def _compiler() -> dict[str, object]:
    import numba

    from burrwood.engine.jit import cache_folder

    works = numba.njit(lambda number: number + 1)(1) == 2
    cache = cache_folder()
    return {"numba": numba.__version__, "works": works, "cache": cache and _folder(Path(cache))}
