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

_catalogue = gettext.NullTranslations()  # That of the language in use.
_loaded = {ENGLISH: _catalogue}


def _(text: str, /, **values: object) -> str:
    """Return `text` in the player's language, with `values` put in its {braces}."""
    translated = _catalogue.gettext(text) if text else text
    return translated.format(**values) if values else translated


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    """Return the singular or the plural, as `count` requires, in the player's language.

    `count` is put in {count}, and `values` in the other braces.
    """
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def N_(text: str) -> str:
    """Mark a text for translation and return it unchanged. Pass it through `_` when it is shown."""
    return text


def languages() -> list[str]:
    """Return the tags of the languages that the game speaks, with English first."""
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def nearest_language(tag: str) -> str | None:
    """Return our language for a tag such as "pt_PT.UTF-8", or None if we lack it.

    The same region is preferred, and any other region of the language will do.
    """
    tag = re.split("[.@]", tidy(tag))[0].replace("_", "-")
    matches = [ours for ours in languages() if ours.split("-")[0] == tag.split("-")[0]]
    return next((ours for ours in matches if ours.lower() == tag), matches[0] if matches else None)


def system_language() -> str:
    """Return the tag of our language that is nearest to the system's, or English."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(name):
            return next(filter(None, map(nearest_language, tags.split(":"))), ENGLISH)
    with suppress(OSError, ValueError):  # no such program, or a locale that Python does not know
        return nearest_language(_desktop_language()) or ENGLISH
    return ENGLISH


def _desktop_language() -> str:
    """Ask the system itself, since Windows, and macOS outside a terminal, set no variables."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        # The list of preferred languages; AppleLocale would give the region's formats.
        listed = subprocess.run(["defaults", "read", "-g", "AppleLanguages"], capture_output=True, text=True)
        return next(iter(re.findall(r"[\w-]+", listed.stdout)), "")
    return locale.getlocale()[0] or ""


def use_language(language: str) -> None:
    """Switch to one of `languages()`. Any other tag means the system's language."""
    global _catalogue
    _catalogue = _load(nearest_language(language) or system_language())


def language_in_use() -> str:
    """Return the tag of the language that texts are translated into."""
    return next(tag for tag, catalogue in list(_loaded.items()) if catalogue is _catalogue)


def language_name(language: str) -> str:
    """Return a language's name for itself."""
    return _load(language).info().get("x-language-name", "English")


def _load(language: str) -> gettext.NullTranslations:
    """Return a language's catalogue, which is compiled from its .po file the first time."""
    if language not in _loaded:
        import polib  # It is slow to load, and English does not need it.

        entries = polib.pofile(str(CATALOGUES / f"{language}.po"), encoding="utf-8")
        _loaded[language] = gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    return _loaded[language]
