"""Translation. Source texts are English; each other language is one gettext catalogue in locales/."""

import gettext
import io
import locale
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from burrwood.engine.rules import tidy

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "locales"

_catalogue = gettext.NullTranslations()


def _(text: str, /, **values: object) -> str:
    """`text` in the player's language, with `values` put in its {braces}."""
    translated = _catalogue.gettext(text) if text else text
    return translated.format(**values) if values else translated


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which is put in {count}."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def N_(text: str) -> str:
    """Marks a text in a table for the catalogues. It goes through `_` when it is shown."""
    return text


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def nearest_language(tag: str) -> str | None:
    """Ours for a tag such as "pt_PT.UTF-8": the same region if we have it, else the same language."""
    tag = re.split("[.@]", tidy(tag))[0].replace("_", "-")
    matches = [ours for ours in languages() if ours.split("-")[0] == tag.split("-")[0]]
    return next((ours for ours in matches if ours.lower() == tag), matches[0] if matches else None)


def system_language() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(name):
            return next(filter(None, map(nearest_language, tags.split(":"))), ENGLISH)
    with suppress(OSError, ValueError):  # no such program, or a locale that Python does not know
        return nearest_language(_desktop_language()) or ENGLISH
    return ENGLISH


def _desktop_language() -> str:
    """Windows, and macOS outside a terminal, set no variables."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        # The list of preferred languages; AppleLocale would give the region's formats.
        listed = subprocess.run(["defaults", "read", "-g", "AppleLanguages"], capture_output=True, text=True)
        return next(iter(re.findall(r"[\w-]+", listed.stdout)), "")
    return locale.getlocale()[0] or ""


def use_language(language: str) -> None:
    """Speak one of `languages()`, or the system's for anything else."""
    global _catalogue
    _catalogue = _load(nearest_language(language) or system_language())


def language_in_use() -> str:
    return next(tag for tag, catalogue in _loaded.items() if catalogue is _catalogue)


def language_name(language: str) -> str:
    """A language's name for itself."""
    return _load(language).info().get("x-language-name", "English")


_loaded = {ENGLISH: _catalogue}


def _load(language: str) -> gettext.NullTranslations:
    if language not in _loaded:
        import polib

        compiled = polib.pofile(str(CATALOGUES / f"{language}.po"), encoding="utf-8").to_binary()
        _loaded[language] = gettext.GNUTranslations(io.BytesIO(compiled))
    return _loaded[language]
