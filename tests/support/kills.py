"""Kills the terminal game at a random moment, and counts the actions that it had announced but not saved."""

import random
import subprocess
import sys
import time
from pathlib import Path

from burrwood.engine import Game
from burrwood.models import load
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir


def saved_lines(data_dir):
    profile = Profile(DataDir(Path(data_dir), read_only=True))
    session = Session(profile, load("interlock-4"), STANDARD)
    assert not profile.data_dir.notices
    return session._save.lines, session.game


def kill_once(data_dir, chance: random.Random):
    """Plays on from the save in BURRWOOD_HOME. Returns how many actions were announced, and how many lost."""
    before, game = saved_lines(data_dir)
    actions = wander(game, chance, 3000)
    script = Path(data_dir).with_name("actions.txt")
    script.write_text("\n".join(actions) + "\n")
    report = script.with_name("report.txt")
    command = [sys.executable, "-u", "-m", "burrwood.viewer", "play", "interlock-4", "--text"]
    with (
        script.open() as given,
        report.open("w") as said,
        subprocess.Popen(command, stdin=given, stdout=said) as run,
    ):
        while not report.stat().st_size and run.poll() is None:
            time.sleep(0.0005)
        time.sleep(chance.uniform(0, 0.02))
        run.kill()
    announced = report.read_text().count(": played.")
    after, _game = saved_lines(data_dir)
    assert after == (before + actions)[: len(after)]
    return announced, max(0, len(before) + announced - len(after))


def wander(game: Game, chance, count):
    actions = []
    while len(actions) < count:
        action = str(chance.choice(["undo", "redo", *chance.choices(game.legal_moves or ["undo"], k=3)]))
        if game.play(action).accepted:
            actions.append(action)
    return actions
