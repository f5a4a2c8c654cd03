"""The dialog in which the player changes the settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from burrwood.models.i18n import _, language_name, languages
from burrwood.models.play.profile import Profile
from burrwood.models.storage.settings import QUALITIES, TEXT_SIZES, Settings
from burrwood.viewer.primitives import Rect
from burrwood.viewer.sound.sounds import Effect, Sound
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

_VOLUME_STEP = 10  # In per cent.
_BUTTONS_PER_LINE = 3


class SettingsDialog(Dialog):
    """A line for each setting. A change applies and is stored at once."""

    def __init__(self, profile: Profile, play_sound: Callable[[Sound], None]) -> None:
        self._profile = profile
        self._play_sound = play_sound

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the volume, and then the settings that are a choice among a few values."""
        lines = self._choice_lines()
        count = len(lines) + 1
        step = min(HEIGHT + 14, (ui.height - 130) / count)
        body = dialog_frame(ui, _("Settings"), 640, count * step - 8, close)
        self._volume_line(ui, Rect(body.x, body.y + 4, body.width, HEIGHT))
        for index, (label, buttons) in enumerate(lines, 1):
            y = body.y + 4 + index * step
            ui.text(label, body.x, y + HEIGHT / 2)
            widgets.row(ui, buttons, body.right - widgets.row_width(buttons), y)

    def commands(self) -> dict[str, Action]:
        """Return the command that mutes, so that its key works here too."""
        return {"mute": self._toggle_mute}

    def _choice_lines(self) -> list[tuple[str, list[Button]]]:
        switch = {False: _("Off"), True: _("On")}
        language = {"system": _("Automatic")} | {tag: language_name(tag) for tag in languages()}
        quality = dict(zip(QUALITIES, (_("Adaptive"), _("Best"), _("Fast")), strict=True))
        settings: list[tuple[str, str, dict[Any, str]]] = [
            ("language", _("Language"), language),
            ("text_size", _("Text size"), {size: f"{size}%" for size in TEXT_SIZES}),
            ("reduce_motion", _("Reduce motion"), switch),
            ("quality", _("Picture quality"), quality),
            ("confirm_jumps", _("Confirm each peg jump"), switch),
            ("coach", _("Peg coach"), switch),
            ("full_screen", _("Full screen"), switch),
        ]
        lines = []
        for key, label, choices in settings:
            current = getattr(self._profile.settings, key)
            buttons = [
                Button(
                    f"{key} {value}",
                    text,
                    partial(self._profile.change, **{key: value}),
                    lit=value == current,
                )
                for value, text in choices.items()
            ]
            for first in range(0, len(buttons), _BUTTONS_PER_LINE):
                lines.append(("" if first else label, buttons[first : first + _BUTTONS_PER_LINE]))
        return lines

    def _volume_line(self, ui: Canvas, line: Rect) -> None:
        settings = self._profile.settings
        ui.text(_("Volume"), line.x, line.centre[1])
        mute = Button("mute", _("Mute"), self._toggle_mute, "muted", lit=not settings.is_audible)
        right = line.right - mute.width - 2 * GAP
        colour = theme.TEXT if settings.is_audible else theme.DISABLED
        ui.text(f"{settings.volume}%", right, line.centre[1], theme.LABEL, colour, align=1)
        track = Rect(right - 44 - 200, line.y, 200, HEIGHT)
        steps = 100 // _VOLUME_STEP
        widgets.slider(ui, "volume", track, round(settings.volume / _VOLUME_STEP), steps, self._set_volume)
        widgets.row(ui, [mute], line.right - mute.width, line.y)

    def _set_volume(self, steps: int) -> None:
        """Change the volume, and let the player hear it."""
        settings = self._profile.settings
        volume = steps * _VOLUME_STEP
        if volume != settings.volume or settings.muted:
            self._profile.change(volume=volume, muted=False)
            self._play_sound(Sound(Effect.KNOCK))

    def _toggle_mute(self) -> None:
        toggle_mute(self._profile)
        self._play_sound(Sound(Effect.KNOCK))


def toggle_mute(profile: Profile) -> None:
    """Turn the sound off, or on again. A volume of 0 goes back to its default, so that on means audible."""
    settings = profile.settings
    if settings.is_audible:
        profile.change(muted=True)
    else:
        profile.change(muted=False, volume=settings.volume or Settings.volume)
