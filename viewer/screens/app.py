"""The application behind the window: its screens, its dialogs, and the commands that lead to them."""

import gc
from functools import cached_property, partial
from typing import TYPE_CHECKING

from burrwood.models import Puzzle, catalogue
from burrwood.models.formats.table import MODEL_ENDINGS
from burrwood.models.kinds.registry import kind_of
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.viewer.screens.dialogs.about import AboutDialog
from burrwood.viewer.screens.dialogs.export import ExportChoices, ExportDialog
from burrwood.viewer.screens.dialogs.general import Notice
from burrwood.viewer.screens.dialogs.help import Help
from burrwood.viewer.screens.dialogs.new_puzzle import NewPuzzleDialog
from burrwood.viewer.screens.dialogs.open_file import OpenFileDialog
from burrwood.viewer.screens.dialogs.settings import SettingsDialog
from burrwood.viewer.screens.dialogs.unsaved import UnsavedDialog
from burrwood.viewer.screens.dialogs.waiting import Waiting
from burrwood.viewer.screens.gallery.gallery import Gallery
from burrwood.viewer.screens.gallery.harder_solution import HarderSolution
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.gallery.opener import Opener
from burrwood.viewer.screens.gallery.solutions import SolutionsScreen
from burrwood.viewer.screens.interface import Interface
from burrwood.viewer.screens.play import PlayScreen
from burrwood.viewer.screens.screen import Screen
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.sound.sounds import Sound
from burrwood.viewer.ui.canvas import Action, Canvas, InputState
from burrwood.viewer.ui.dialogs import Dialog

if TYPE_CHECKING:
    from burrwood.viewer.screens.studio.studio import Studio

SMALLEST = (800, 600)
"""The size in points that every layout fits."""

_LARGEST_UNSCALED = (1440, 900)  # pixels
_MOST_VOXELS_AT_START = 1000  # These are carved in the time that the window takes to open.
_RETRY_SECONDS = 3.0  # between attempts to store what the disk has refused


def pixels_per_point(pixels: tuple[int, int], density: float, text_size: int) -> float:
    """Return the scale of the interface in a window of `pixels`.

    It grows with the screen's density, a large window and the text size, for as long as `SMALLEST` fits.
    """
    width, height = pixels
    for_window = min(width / _LARGEST_UNSCALED[0], height / _LARGEST_UNSCALED[1])
    wanted = max(density, for_window) * text_size / 100
    return min(wanted, width / SMALLEST[0], height / SMALLEST[1])


class App(Interface):
    """Opens at `session`, or else at the gallery. It is the `Host` of every screen and dialog.

    With `works_ahead` it starts other processes, to make today's puzzle and to look for harder solutions.
    It knows nothing of pyglet: the window reads `clipboard`, `sounds` and `quitting`, and acts on them.
    """

    def __init__(self, profile: Profile, session: Session | None = None, works_ahead: bool = False) -> None:
        super().__init__()
        self.profile = profile
        self.thumbnails = Thumbnails(profile.data_dir)
        self.sounds: list[Sound] = []
        self.quitting = False
        self._retry_in = _RETRY_SECONDS
        self._library = Library(profile, self.jobs, works_ahead)
        self._opener = Opener(self, self._library)
        self._harder_solution = HarderSolution(self, works_ahead)
        self._gallery = Gallery(self, self.thumbnails, self._library, self._edit)
        self._new_puzzle = NewPuzzleDialog(self, self.thumbnails)
        self._open_file = OpenFileDialog(self, self.drop)
        self._export_choices = ExportChoices()
        self.screen = self._gallery
        if session and not _is_large(session.puzzle):
            self.play(session)
            return
        self._gallery.enter()
        if session:
            self._opener.carve(session.puzzle, lambda _puzzle: self.play(session))

    @cached_property
    def studio(self) -> "Studio":
        """The studio, in which puzzles are drawn."""
        from burrwood.viewer.screens.studio.studio import Studio  # It loads every solver and writer.

        return Studio(self, self._switch_to, self._export, self.thumbnails)

    @property
    def due_in(self) -> float | None:
        """The seconds until `advance` has work, or None at rest."""
        waits = [
            super().due_in,
            0 if self.thumbnails.is_behind else None,
            self._retry_in if self.profile.data_dir.has_unsaved else None,
        ]
        return min((wait for wait in waits if wait is not None), default=None)

    def advance(self, seconds: float) -> None:
        """Let time pass, and take in the answers of any work in the background."""
        self.thumbnails.begin_frame()
        self._harder_solution.advance()
        self._retry_in -= seconds
        if self._retry_in <= 0:
            self._retry_in = _RETRY_SECONDS
            self.profile.data_dir.save_unsaved()
        super().advance(seconds)

    def commands(self) -> dict[str, Action]:
        """Return every command that can be given now: the application's and the screen's."""
        commands: dict[str, Action] = {
            "help": lambda: self._toggle(Help(self.screen.kind)),
            "settings": lambda: self._toggle(SettingsDialog(self.profile, self.play_sound)),
            "full screen": lambda: self.profile.change(full_screen=not self.profile.settings.full_screen),
            "quit": self.quit,
            "focus": self._toggle_focus,
            "gallery": self.show_gallery,
        }
        if isinstance(self.screen, PlayScreen):
            commands |= self._puzzle_commands(self.screen.context.session.puzzle)
        elif self.screen is self._gallery:
            commands["new puzzle"] = partial(self.show, self._new_puzzle)
            commands["enter code"] = partial(self.show, self._new_puzzle, "code")
            commands["open file"] = self._open_file.show
            commands["studio"] = lambda: self.studio.show_starts()
            commands["paste"] = self._new_puzzle.open_with_clipboard
        return commands | self.screen.commands()

    def open(self, puzzle_id: str) -> None:
        """Open a puzzle, given by its id or its path, where the player left it."""
        self.drop(puzzle_id, asks=puzzle_id not in self.profile.shelf.ids)

    def drop(self, path: str, asks: bool = True) -> None:
        """Open a file that the player has given. A mesh becomes the shape of a new puzzle.

        With `asks`, the player chooses among the problems of a BurrTools file that has several.
        """
        self.screen.interrupt()
        self.dialogs.close(self.dialogs.find(Waiting))  # The new file replaces whatever was awaited.
        if path.lower().endswith(MODEL_ENDINGS):
            self.show(self._new_puzzle)
            self._new_puzzle.take_mesh(path)
        else:
            self._opener.open(path, asks)
        self._canvas = None

    def play(self, session: Session) -> None:
        """Go to the playing screen for `session`."""
        screen = PlayScreen(self, session)
        self._switch_to(screen)
        self._harder_solution.watch(screen.context)

    def show_gallery(self, campaign: catalogue.Campaign | None = None) -> None:
        """Go to the gallery as it was left, or to one of its campaigns."""
        self._switch_to(self._gallery)
        self._gallery.enter(campaign)

    def quit(self) -> None:
        """Ask the window to close, unless work would be lost. Then ask the player first."""
        quit_game = partial(setattr, self, "quitting", True)
        if self.profile.data_dir.save_unsaved():
            quit_game()
        else:
            self.screen.interrupt()
            self.show(UnsavedDialog(self.profile.data_dir, quit_game))

    def close(self) -> None:
        """Stop all work, because the window is closing."""
        self._leave_screen()
        self._library.close()
        self.profile.data_dir.save_unsaved()

    def play_sound(self, sound: Sound) -> None:
        """Ask the window to play `sound` with the next frame, unless the sound is off."""
        if self.profile.settings.is_audible:
            self.sounds.append(sound)

    def _puzzle_commands(self, puzzle: Puzzle) -> dict[str, Action]:
        commands: dict[str, Action] = {
            "export": partial(self._export, puzzle),
            "about": lambda: self.show(AboutDialog(self, puzzle, self.show_gallery)),
        }
        if kind_of(puzzle.rules).pieces(puzzle.rules):
            commands["edit"] = partial(self._edit, puzzle)
        if puzzle.origin:
            commands["solutions"] = partial(self._browse_solutions, puzzle)
        if puzzle.origin and len(puzzle.origin.problems.names) > 1:
            commands["problems"] = partial(self._opener.switch_problem, puzzle)
        return commands

    def _export(self, puzzle: Puzzle) -> None:
        self.show(ExportDialog(self, puzzle, self._export_choices))

    def _edit(self, puzzle: Puzzle) -> None:
        self.studio.edit(puzzle)

    def _browse_solutions(self, puzzle: Puzzle) -> None:
        browser = partial(
            SolutionsScreen,
            self,
            self.thumbnails,
            self._opener,
            self._export,
            self._edit,
            self._browse_solutions,
            puzzle,
        )
        self._opener.find_solutions(puzzle, lambda solutions: self._switch_to(browser(solutions)))

    def _build(self) -> Canvas:
        notices = self.profile.data_dir.notices
        if notices and not self.dialogs.find(Notice) and not (self.dialog and self.dialog.is_busy):
            self.screen.interrupt()
            self.show(Notice(notices.pop(0)))
        return super()._build()

    def _toggle(self, dialog: Dialog) -> None:
        if type(self.dialog) is type(dialog):
            self.dialogs.close(self.dialog)
        else:
            self.show(dialog)

    def _leave_screen(self) -> None:
        self.dialogs.close_for_new_screen()
        self.jobs.cancel(self.screen)
        self.screen.close()
        self._harder_solution.stop()

    def _switch_to(self, screen: Screen) -> None:
        self._leave_screen()
        had_meshes = isinstance(self.screen, PlayScreen)
        self.screen = screen
        self.input_state = InputState()
        self._canvas = None
        if had_meshes:
            gc.collect()  # A screen's callbacks refer to each other, so its meshes would otherwise linger.


def _is_large(puzzle: Puzzle) -> bool:
    """Return whether carving a puzzle would keep the window from its first frame."""
    pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
    return pieces is not None and sum(map(len, pieces.shapes)) > _MOST_VOXELS_AT_START
