"""The dialog in which the player changes the settings."""

from collections.abc import Callable, Iterable
from functools import partial

from burrwood.models.i18n import _, language_name, languages
from burrwood.models.play.profile import Profile
from burrwood.models.storage.settings import QUALITIES, TEXT_SIZES, Settings
from burrwood.viewer.sound.sounds import Effect, Sound
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Item,
    Label,
    Padding,
    Row,
    Space,
    button_bar,
    button_row,
    slider,
)
from burrwood.viewer.ui.widgets import Button

_VOLUME_STEP = 10  # In per cent.
_BUTTONS_PER_LINE = 3


class SettingsDialog(Dialog):
    """A line for each setting. A change applies and is stored at once."""

    def __init__(self, profile: Profile, play_sound: Callable[[Sound], None]) -> None:
        self._profile = profile
        self._play_sound = play_sound

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the volume, and then the settings that are a choice among a few values."""
        lines = [button_bar(buttons, Label(label)) for label, buttons in self._choice_lines()]
        body = Box(Column(self._volume_line(), *lines, gap=14), padding=Padding(top=4, bottom=2))
        dialog_panel(ui, _("Settings"), 640, body, close)

    def commands(self) -> dict[str, Action]:
        """Return the command that mutes, so that its key works here too."""
        return {"mute": self._toggle_mute}

    def _choice_lines(self) -> list[tuple[str, list[Button]]]:
        switch = [(False, _("Off")), (True, _("On"))]
        language = [("system", _("Automatic")), *((tag, language_name(tag)) for tag in languages())]
        quality = zip(QUALITIES, (_("Adaptive"), _("Best"), _("Fast")), strict=True)
        settings: list[tuple[str, str, Iterable[tuple[object, str]]]] = [
            ("language", _("Language"), language),
            ("text_size", _("Text size"), [(size, f"{size}%") for size in TEXT_SIZES]),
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
                for value, text in choices
            ]
            for first in range(0, len(buttons), _BUTTONS_PER_LINE):
                lines.append(("" if first else label, buttons[first : first + _BUTTONS_PER_LINE]))
        return lines

    def _volume_line(self) -> Item:
        settings = self._profile.settings
        mute = Button("mute", _("Mute"), self._toggle_mute, "muted", lit=not settings.is_audible)
        colour = theme.TEXT if settings.is_audible else theme.DISABLED
        level = round(settings.volume / _VOLUME_STEP)
        return Row(
            Label(_("Volume")),
            Space(),
            Box(slider("volume", level, 100 // _VOLUME_STEP, self._set_volume), width=200),
            Box(
                Label(f"{settings.volume}%", theme.LABEL, colour, align=1),
                width=56,
                padding=Padding(right=12),
            ),
            button_row([mute]),
        )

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
