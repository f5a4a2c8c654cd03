"""Reporting an error that nobody foresaw. Nothing needs saving, as each action was saved when played."""

import os
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from burrwood.models.i18n import _
from burrwood.viewer.cli import diagnosis


def report(error: BaseException, arguments: list[str]) -> str:
    """Write a log for the player to send, and return the message that tells them where it is."""
    trace = "".join(traceback.format_exception(error))
    when = time.strftime("%Y-%m-%d %H:%M:%S %z")
    facts = diagnosis.as_text(diagnosis.facts())
    log = f"burrwood-log 1\n{when}\narguments: {arguments}\n\n{trace}\n{facts}\n"
    cause = f"{type(error).__name__}: {error}"[:120]
    apology = _("Something unforeseen went wrong ({cause}). Your saved games are safe.", cause=cause)
    for folder in (_logs, tempfile.gettempdir):
        with suppress(Exception):
            path = Path(folder(), time.strftime(f"burrwood-%Y%m%d-%H%M%S-{os.getpid()}.log"))
            with path.open("x", encoding="utf-8", errors="backslashreplace") as file:
                file.write(log)
            return f"{apology} " + _("Please send this log with your report: {path}", path=path)
    return apology


def _logs() -> Path:
    from burrwood.models.storage.data_dir import DataDir  # It may be the very module that is broken.

    folder = DataDir().path / "logs"
    folder.mkdir(parents=True, exist_ok=True)
    return folder
