"""The player's settings, in one JSON file."""

import json
from dataclasses import dataclass, fields
from typing import Any

from burrwood.engine import limits
from burrwood.models.i18n import _
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import decode

FORMAT = 1
TEXT_SIZES = (100, 115, 130)
QUALITIES = ("auto", "best", "fast")


@dataclass
class Settings:
    language: str = "system"
    text_size: int = 100  # per cent
    reduce_motion: bool = False
    quality: str = "auto"
    confirm_jumps: bool = True
    coach: bool = False
    full_screen: bool = False
    window_width: int = 1280
    window_height: int = 800


_DEFAULTS = vars(Settings())
_ALLOWED: dict[str, Any] = {
    "text_size": TEXT_SIZES,
    "quality": QUALITIES,
    "window_width": range(1, 20_000),
    "window_height": range(1, 20_000),
}


def load_settings(data_dir: DataDir) -> Settings:
    stored = _stored(data_dir)
    return Settings(**{field.name: stored[field.name] for field in fields(Settings) if field.name in stored})


def change_settings(data_dir: DataDir, settings: Settings, **changes: object) -> None:
    """Store these keys alone, so that what another window has changed stays."""
    vars(settings).update(changes)
    stored = {"format": FORMAT} | _stored(data_dir) | changes
    data_dir.write(data_dir.path / "settings.json", _written(stored))


def _written(stored: dict[str, Any]) -> bytes:
    return (json.dumps(stored, indent=2) + "\n").encode()


def _stored(data_dir: DataDir) -> dict[str, Any]:
    path = data_dir.path / "settings.json"
    if (data := data_dir.read(path, limits.FILE_BYTES)) is None:
        return {}
    try:
        stored = json.loads(decode(data), parse_float=_number)
    except (ValueError, RecursionError):
        stored = None
    is_ours = isinstance(stored, dict) and stored.get("format") == FORMAT
    # Written our way it may be longer, and it must still be within the limit after a change.
    if is_ours and all(map(_is_sound, stored.items())) and len(_written(stored)) < limits.FILE_BYTES // 2:
        return dict(stored)
    data_dir.keep_aside(path, _("The settings file is damaged, or from a newer Burrwood."))
    return {}


def _number(text: str) -> float:
    """Some editors write 115 as 115.0."""
    return int(float(text)) if float(text).is_integer() else float(text)


def _is_sound(item: tuple[str, object]) -> bool:
    key, value = item
    if isinstance(value, list | dict):  # no setting is one, and a deep one could not be written back
        return False
    return type(value) is type(_DEFAULTS.get(key, value)) and value in _ALLOWED.get(key, [value])
