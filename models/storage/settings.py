"""The player's settings, which are stored in one JSON file."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from burrwood.engine import limits
from burrwood.models.i18n import _
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import decode, plain_text

FORMAT = 1
TEXT_SIZES = (100, 115, 130)
QUALITIES = ("auto", "best", "fast")


@dataclass
class Settings:
    """Every setting, with its default. The names of the fields are the keys of the file."""

    language: str = "system"
    text_size: int = 100  # In per cent.
    reduce_motion: bool = False
    quality: str = "auto"
    confirm_jumps: bool = True
    coach: bool = False
    full_screen: bool = False
    window_width: int = 1280
    window_height: int = 800
    printer_bed: str = "220x220"  # As `--bed` takes it, or empty for no limit.
    volume: int = 70  # In per cent.
    muted: bool = False

    @property
    def is_audible(self) -> bool:
        """Whether sounds are to be played."""
        return self.volume > 0 and not self.muted


_DEFAULTS = vars(Settings())
_ALLOWED: dict[str, Container[object]] = {
    "text_size": TEXT_SIZES,
    "quality": QUALITIES,
    "window_width": range(1, 20_000),
    "window_height": range(1, 20_000),
    "volume": range(101),
}
_MOST_KEYS_NAMED = 5


def load_settings(data_dir: DataDir) -> Settings:
    """Return the stored settings. One that is missing or cannot be used has its default.

    This never raises for a bad file. The file is kept aside, and `data_dir.notices` says so.
    """
    return Settings(**{key: value for key, value in _read(data_dir).items() if key in _DEFAULTS})


def change_settings(data_dir: DataDir, settings: Settings, **changes: object) -> None:
    """Apply `changes` to `settings` and store those keys alone, so that another window's changes stay."""
    vars(settings).update(changes)
    stored = {"format": FORMAT} | _read(data_dir) | changes
    data_dir.write(_path(data_dir), _encode(stored))


def _path(data_dir: DataDir) -> Path:
    return data_dir.path / "settings.json"


def _encode(stored: Mapping[str, object]) -> bytes:
    return (json.dumps(stored, indent=2) + "\n").encode()


def _read(data_dir: DataDir) -> dict[str, Any]:
    """Return the valid entries of the file, including those that only a later version knows."""
    path = _path(data_dir)
    data = data_dir.read(path, limits.FILE_BYTES)
    if data is None:
        return {}
    try:
        stored = json.loads(decode(data), parse_float=_parse_number)
    except json.JSONDecodeError as error:
        data_dir.keep_aside(
            path, _("The settings file is damaged at or before line {line}.", line=error.lineno)
        )
        return {}
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        data_dir.keep_aside(path, _("The settings file is damaged, or from a newer Burrwood."))
        return {}

    valid = {key: value for key, value in stored.items() if _is_valid(key, value)}
    # Written our way the file may grow, and it must still be within the limit after a change.
    if len(_encode(valid)) >= limits.FILE_BYTES // 2:
        valid = {key: value for key, value in valid.items() if _is_short_setting(key, value)}
    if dropped := [key for key in stored if key not in valid]:
        names = ", ".join(plain_text(key[:30]) for key in dropped[:_MOST_KEYS_NAMED])
        why = _("The settings file has a bad value for {names}. The other settings still apply.", names=names)
        data_dir.keep_aside(path, why)
        if not path.exists():  # If the original could not be moved, it must not be overwritten.
            data_dir.write(path, _encode(valid))
    return valid


def _parse_number(text: str) -> float:
    """Return a whole number as an int, because some editors write 115 as 115.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _is_valid(key: str, value: object) -> bool:
    if isinstance(value, list | dict):  # No setting is one, and a deep one could not be written back.
        return False
    if key in _DEFAULTS and type(value) is not type(_DEFAULTS[key]):
        return False
    return key not in _ALLOWED or value in _ALLOWED[key]


def _is_short_setting(key: str, value: object) -> bool:
    return (key == "format" or key in _DEFAULTS) and len(str(value)) < 100
