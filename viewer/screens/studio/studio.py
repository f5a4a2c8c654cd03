"""The studio as the application sees it: the ways in, and the commands that lead out of the editor."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, load
from burrwood.models.api import destination
from burrwood.models.api.turning import under_turns
from burrwood.models.i18n import _
from burrwood.models.studio import starts
from burrwood.models.studio.comparison import as_played
from burrwood.models.studio.design import Design
from burrwood.models.studio.draft import Draft
from burrwood.models.studio.opening import open_draft
from burrwood.models.studio.puzzles import file_text, puzzle_of
from burrwood.models.text import plain_text
from burrwood.viewer.screens.dialogs.export import export_folder
from burrwood.viewer.screens.dialogs.general import Notice, Question, problem_choice
from burrwood.viewer.screens.dialogs.open_file import OpenFileDialog
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.screens.studio import forms
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.screens.studio.form_dialog import FormDialog, FormRow, filled_field
from burrwood.viewer.screens.studio.harder import HarderDialog, Limits, make_harder
from burrwood.viewer.screens.studio.help_dialog import StudioHelp
from burrwood.viewer.screens.studio.screen import EditorScreen
from burrwood.viewer.screens.studio.starts_dialog import StartsDialog
from burrwood.viewer.screens.studio.trial import TrialScreen, trial_session
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Message

_UNNOTICED_SECONDS = 0.25  # Work that ends within this shows no dialog.


class Studio:
    """Opens designs. `switch_to` shows a screen, and `export` opens the export dialog for a puzzle."""

    def __init__(
        self,
        host: Host,
        switch_to: Callable[[Screen], None],
        export: Callable[[Puzzle], object],
        thumbnails: Thumbnails,
    ) -> None:
        self._host = host
        self._switch_to = switch_to
        self._export = export
        self._thumbnails = thumbnails
        self._used_tools: set[Tool] = set()
        self._screen: EditorScreen | None = None

    def show_starts(self, in_use: Path | None = None) -> None:
        """Ask the player what to start from. `in_use` is the file of the draft that is open."""
        self._host.show(StartsDialog(self._host, self._thumbnails, self.open, self._choose_file, in_use))

    def edit(self, puzzle: Puzzle) -> None:
        """Open a copy of a puzzle, or say why that cannot be done."""
        data_dir = self._host.profile.data_dir
        try:
            draft = Draft(data_dir, starts.from_puzzle(puzzle, data_dir.notices))
        except PuzzleError as error:
            self._host.show(Notice(str(error)))
            return
        self.open(draft)
        if puzzle.origin and self._screen:
            self._screen.solutions.begin_at(as_played(draft.design, puzzle.origin))

    def open(self, draft: Draft) -> None:
        """Go to the editor."""
        editor = Editor(draft)
        editor.used_tools = self._used_tools
        self._screen = EditorScreen(self._host, editor, partial(self._commands, editor))
        self._switch_to(self._screen)

    def _commands(self, editor: Editor) -> dict[str, Action]:
        commands: dict[str, Action] = {
            "help": self._toggle_help,
            "studio": partial(self.show_starts, editor.draft.path),
            "try": partial(self._with_puzzle, editor, self._try),
            "export": partial(self._with_puzzle, editor, partial(self._ask_export, editor)),
            "rename": partial(forms.ask_about_design, self._host, editor),
            "details": partial(forms.ask_about_piece, self._host, editor),
            "save": partial(self._ask_to_save, editor),
            "harder": partial(self._with_puzzle, editor, partial(self._ask_harder, editor)),
        }
        if self._screen and (short_cut := self._screen.verdict.shown.short_cut):
            with_turns = partial(self._try_with_turns, short_cut[1])
            commands["try turns"] = partial(self._with_puzzle, editor, with_turns)
        if editor.design.is_loose:
            commands["assemble"] = partial(self._with_puzzle, editor, partial(_assemble, editor))
        if editor.tool is Tool.COLOUR and editor.colour:
            commands["colour details"] = partial(forms.ask_about_colour, self._host, editor)
        if editor.design.earlier or editor.design.later:
            commands["problems"] = partial(self._ask_problem, editor)
        return commands

    def _toggle_help(self) -> None:
        dialogs = self._host.dialogs
        if isinstance(dialogs.top, StudioHelp):
            dialogs.close(dialogs.top)
        else:
            self._host.show(StudioHelp())

    def _choose_file(self, is_loose: bool) -> None:
        host = self._host

        def open_file(path: str) -> None:
            def read(budget: Budget) -> Draft:
                return open_draft(host.profile.data_dir, path, is_loose=is_loose, budget=budget)

            status = Status(_("Reading the file…"))
            waiting = Waiting(host, plain_text(Path(path).name), lambda _budget: status, _UNNOTICED_SECONDS)
            waiting.begin(read, self.open, lambda error: host.show(Notice(str(error))))

        OpenFileDialog(host, open_file).show()

    def _with_puzzle(self, editor: Editor, then: Callable[[Puzzle], object]) -> None:
        """Call `then` with the design as a puzzle, or tell the player what is missing."""
        design = editor.design
        solution = self._screen.solutions.chosen if self._screen else None
        status = Status(_("Looking for the hardest solution…"))
        waiting = Waiting(self._host, design.title, lambda _budget: status, _UNNOTICED_SECONDS)
        waiting.begin(lambda budget: puzzle_of(design, budget, solution), then, partial(_refuse, editor))

    def _try(self, puzzle: Puzzle) -> None:
        session = trial_session(self._host.profile, puzzle)
        self._switch_to(TrialScreen(self._host, session, self._switch_to, self._return_to_editor))

    def _try_with_turns(self, play: float, puzzle: Puzzle) -> None:
        self._try(under_turns(puzzle, play))

    def _return_to_editor(self) -> None:
        assert self._screen
        self._switch_to(self._screen)
        self._screen.resume()

    def _ask_export(self, editor: Editor, puzzle: Puzzle) -> None:
        self._export(puzzle)
        if not editor.design.is_loose and len(editor.design.problems) > 1:
            self._host.show(Notice(_("This exports only the solid. “Save as a file” writes every problem.")))

    def _ask_problem(self, editor: Editor) -> None:
        design = editor.design
        names = [problem.problem_name for problem in design.problems]
        self._host.show(
            problem_choice(design.title, names, editor.open_problem), f"option {design.problem_number}"
        )

    def _ask_to_save(self, editor: Editor) -> None:
        try:
            file_text(editor.design)
        except PuzzleError as error:
            text = _("{cause} The design is kept in the studio until it is ready for a file.", cause=error)
            editor.remark = Message(text, theme.WARNING, "blocked")
            return
        name = filled_field("name", editor.design.name, _("The puzzle's name"))
        row = FormRow(_("Name"), name, lambda: plain_text(str(self._file_for(plain_text(name.text)))))
        dialog = FormDialog(
            _("Save as a file"), [row], lambda: self._save(editor, plain_text(name.text)), _("Save")
        )
        self._host.show(dialog, "name")

    def _file_for(self, name: str) -> Path:
        return export_folder(self._host) / f"{destination.file_stem(name or _('Untitled'))}.toml"

    def _save(self, editor: Editor, name: str) -> None:
        path = self._file_for(name)

        def write(force: bool) -> None:
            _rename(editor, name)
            try:
                destination.make_folder(path.parent)
                destination.write(path, file_text(editor.design).encode(), force)
            except PuzzleError as error:
                _refuse(editor, error)
            else:
                editor.remark = Message(_("Saved as {file}.", file=path.name), theme.BRASS, "check")
                self._shelve(path)

        if os.path.lexists(path):
            text = _("There is already a file called {file}.", file=path.name)
            self._host.show(Question(_("Replace the file?"), text, _("Replace"), partial(write, True)))
        else:
            write(False)

    def _shelve(self, path: Path) -> None:
        """Put a file on the player's shelf, unless it has no assembly to play."""
        status = Status(_("Looking for the hardest solution…"))
        waiting = Waiting(self._host, path.name, lambda _budget: status, _UNNOTICED_SECONDS)
        shelf = self._host.profile.shelf
        waiting.begin(lambda budget: load(path, budget=budget), shelf.add, lambda _error: None)

    def _ask_harder(self, editor: Editor, puzzle: Puzzle) -> None:
        if not editor.design.may_flip:
            _refuse(editor, PuzzleError(_("The designer cannot keep pieces face up.")))
            return
        if editor.design.has_own_rules:
            text = _("The designer knows no ranges, colours or groups. Choose “Edit as one solid” first.")
            _refuse(editor, PuzzleError(text))
            return
        design = _solid_of(editor, puzzle)

        def start(limits: Limits) -> None:
            assert self._screen
            verdict = self._screen.verdict.latest
            level = (verdict.level or 0) if verdict.comes_apart else 0
            make_harder(self._host, editor, design, limits, level, partial(_refuse, editor))

        def choose_locks() -> None:
            if editor.edit(design):
                editor.choose_tool(Tool.LOCK)

        self._host.show(HarderDialog(len(design.locked), start, choose_locks))


def _solid_of(editor: Editor, puzzle: Puzzle) -> Design:
    """Return the editor's design if it is solid, and otherwise its solution `puzzle` as a solid design."""
    design = editor.design
    return design.with_problem(starts.solid_of(puzzle)) if design.is_loose else design


def _assemble(editor: Editor, puzzle: Puzzle) -> None:
    had_own_rules = editor.design.has_own_rules
    if editor.edit(_solid_of(editor, puzzle)) and had_own_rules:
        text = _("A solid has no ranges, colours or groups, so its count may differ. Undo brings them back.")
        editor.remark = Message(text, theme.WARNING, "info")


def _rename(editor: Editor, name: str) -> None:
    editor.edit(replace(editor.design, name=name))


def _refuse(editor: Editor, error: PuzzleError) -> None:
    text = plain_text(str(error))
    editor.remark = Message(text[:1].upper() + text[1:], theme.WARNING, "blocked")
