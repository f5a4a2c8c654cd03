"""Play as a player would with a released version, and keep the folder that it leaves as a fixture.

With a checkout of the release installed in its own environment, run this from `tests/`:

    RELEASE/.venv/bin/python -m compatibility.record_folder COMMIT

Each release has a class here, which knows its internal names. For a new release, add another.
"""

import json
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from burrwood.models import load

from . import folders
from .program import HOME, run, sandbox


def wander(session, length):
    """Play moves that lead away from the start, always the same ones."""
    game = session.game
    while game.played < length and (moves := game.legal_moves):
        assert session.act(moves[(7 * game.played + 3) % len(moves)]).accepted


def win(session, position):
    for move in run(f"solve {position} --json").json["moves"]:
        assert session.act(move).accepted
    assert session.game.won


class FirstRelease:
    """Commit 255c457."""

    SETTINGS = (
        ("language", "pt-BR"),
        ("text_size", 130),
        ("reduce_motion", True),
        ("quality", "best"),
        ("confirm_jumps", False),
        ("coach", True),
        ("full_screen", True),
        ("window_width", 900),
        ("window_height", 600),
    )
    LESSONS = ("interlock", "peg")
    ORDERS = ("--shape cube4 --pieces 3 --level 3", "--shape tower --pieces 4 --difficulty gentle")
    UNDER_WAY = (
        ("interlock-4", "standard"),
        ("interlock-4", "assemble"),
        ("acorn", "standard"),
        ("peg-full", "standard"),
        ("peg-full", "empty-3-1"),
        ("peg-french", "standard"),
        ("daily-peg-2027-01-10", "standard"),
        ("daily-interlock-2027-01-04", "standard"),
        ("interlock-1.toml", "standard"),
        ("peg-1.toml", "standard"),
        ("ring.toml", "standard"),
        ("ring.toml", "assemble"),
        ("burrtools-2.xmpuzzle", "standard"),
        ("burrtools-2.xmpuzzle", "assemble"),
    )

    def __init__(self):
        self.games = []

    def profile(self):
        from burrwood.models.storage.home import Home
        from burrwood.viewer.session import Player

        return Player(Home())

    def session(self, puzzle, mode):
        from burrwood.viewer.session import Session

        return Session(self.profile(), puzzle, mode)

    def fingerprint(self, puzzle):
        from burrwood.models.kinds import fingerprint

        return fingerprint(puzzle)

    def shelf_ids(self, profile):
        return profile.progress.shelf

    def keep(self, puzzle, code):
        from burrwood.models.workshop.keeping import keep

        return keep(puzzle, code, self.profile().home)

    def begin(self, name, mode="standard"):
        puzzle = load(name)
        self.games.append((puzzle.id, mode))
        return self.session(puzzle, mode)

    def play(self):
        for name, mode in self.UNDER_WAY:
            session = self.begin(name, mode)
            wander(session, 2)
            session.count_hint()
            wander(session, 4)
            session.act("undo")
        win(self.begin("interlock-3"), "interlock-3")
        win(self.begin("peg-after-24"), "peg-after-24")
        shown = self.begin("interlock-3", "assemble")
        shown.note_shown()
        win(shown, "interlock-3 --assemble")
        restarted = self.begin("interlock-6")
        wander(restarted, 4)
        restarted.act("restart")

    def make_puzzles(self):
        """Make puzzles as the window does, begin each, and return their fingerprints by their codes."""
        codes = {}
        for seed, order in enumerate(self.ORDERS, 1):
            code = run(f"generate {order} --seed {seed} -o new.toml --json").json["code"]
            made = self.keep(load("new.toml"), code)
            Path("new.toml").unlink()
            wander(self.begin(made.id), 2)
            codes[code] = self.fingerprint(made)
        return codes

    def draw(self):
        """Draw designs in the studio, and return their histories by the names of their files."""
        return {}


class SecondRelease(FirstRelease):
    """Commit 73b9704."""

    SETTINGS = (*FirstRelease.SETTINGS, ("printer_bed", "180x180"), ("volume", 35), ("muted", True))
    LESSONS = (*FirstRelease.LESSONS, "assembly", "groups", "free assembly")
    ORDERS = (
        *FirstRelease.ORDERS,
        "--shape cube4 --pieces 3 --level 3 --holes 1",
        "--shape cube4 --pieces 3 --level 3 --rules free",
        "--shape ball --pieces 4 --level 2 --rules free --holes 2",
    )
    UNDER_WAY = (
        *FirstRelease.UNDER_WAY,
        ("hand-relay", "standard"),
        ("hand-relay", "assemble"),
        ("peg-full", "finish-4-1"),
        ("peg-full", "empty-3-1_finish-3-1"),
        ("peg-full", "setup-1f0f3c"),
        ("peg-full", "leave-10010"),
        ("peg-central", "anywhere"),
        ("peg-triangle", "standard"),
        ("peg-triangle", "empty-1-3_finish-1-3"),
        ("peg-hexagon", "standard"),
        ("burr6:240,416,768,928,960,999", "standard"),
    )

    def profile(self):
        from burrwood.models.play.profile import Profile
        from burrwood.models.storage.data_dir import DataDir

        return Profile(DataDir())

    def session(self, puzzle, mode):
        from burrwood.models.play.session import Session

        return Session(self.profile(), puzzle, mode)

    def fingerprint(self, puzzle):
        from burrwood.models.kinds.registry import fingerprint

        return fingerprint(puzzle)

    def shelf_ids(self, profile):
        return profile.shelf.ids

    def keep(self, puzzle, code):
        from burrwood.models.generation.store import keep

        return keep(puzzle, code, self.profile().data_dir)

    def play(self):
        super().play()
        win(self.begin("peg-six-ways"), "peg-six-ways --fewest-chains")
        helped = self.begin("hand-side-step")
        helped.count_hint()
        win(helped, "hand-side-step")

    def draw(self):
        from burrwood.models.studio import starts
        from burrwood.models.studio.draft import Draft

        data_dir = self.profile().data_dir
        solid = Draft(data_dir, starts.from_shape(frozenset(product(range(3), repeat=3)), False))
        solid.edit(solid.design.with_voxels(2, {(1, 1, 1), (1, 1, 2)}))
        solid.edit(solid.design.with_fixed_axes(True))
        solid.edit(solid.design.with_locked({(0, 0, 0)}, True))
        solid.edit(replace(solid.design, name="Maçã"))
        solid.edit(solid.design.with_mirrored(2).with_new_piece())
        solid.undo()
        loose = Draft(data_dir, starts.burr_sticks(6))
        loose.edit(loose.design.without_voxels(1, {min(loose.design.pieces[0])}))
        loose.edit(loose.design.without_piece(6))
        loose.undo()
        loose.edit(loose.design.with_optional({min(loose.design.target)}, True))
        loose.undo()
        loose.redo()
        histories = {}
        for draft in solid, loose:
            copy = Path("copy.jsonl")  # Going through a history adds to its file.
            copy.write_bytes(draft.path.read_bytes())
            histories[draft.path.name] = folders.describe_history(
                Draft.open(type(data_dir)(read_only=True), copy)
            )
            copy.unlink()
        return histories


RELEASES = {"255c457": FirstRelease, "73b9704": SecondRelease}


def main(commit):
    release = RELEASES[commit]()
    with sandbox(), TemporaryDirectory() as scratch:
        here = Path.cwd()
        Path("broken.toml").unlink()
        expected = {"codes": release.make_puzzles(), "designs": release.draw()}
        release.play()
        profile = release.profile()
        for lesson in release.LESSONS:
            profile.progress.note_lesson(lesson)
        profile.change(**dict(release.SETTINGS))
        for lock in HOME.glob("*.lock"):
            lock.unlink()

        # Reading a game adds to the progress, so the folder is set aside first.
        left = Path(scratch)
        folders.copy_folder(here, str(here), left, str(here))
        profile = release.profile()
        expected["profile"] = folders.describe_profile(profile, release.shelf_ids(profile))
        expected["games"] = []
        for puzzle_id, mode in release.games:
            puzzle = load(puzzle_id)
            game = folders.describe_game(release.session(puzzle, mode), release.fingerprint(puzzle))
            expected["games"].append({"puzzle": puzzle_id, "mode": mode, **game})
        (left / folders.EXPECTED).write_text(json.dumps(expected, indent=1) + "\n")
        folders.copy_folder(left, str(here), folders.FIXTURES / commit, folders.NEUTRAL)


if __name__ == "__main__":
    main(sys.argv[1])
