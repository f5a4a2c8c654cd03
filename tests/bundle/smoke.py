"""Drives a built download through a game and each command. It runs only when named; see docs/download.md.

BURRWOOD_DOWNLOAD is the archive, if it is not the one in dist/. A Windows one is run under Wine.
BURRWOOD_ROOT is a root file system to run a Linux one in, as an ordinary user. That needs root's rights.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from burrwood.models import catalogue
from burrwood.models.formats.table import FORMATS
from burrwood.viewer.cli.group import COMMANDS
from support import ROOT
from support.desktop import x_display
from support.download import TIMEOUT, Download
from support.recording import Recording

FIXTURES = ROOT / "tests" / "fixtures"
MOST_BYTES = 120_000_000
PUZZLE = "quebra-cabeça de pé.toml"


@pytest.fixture(scope="module")
def archive():
    built = [path for path in (ROOT / "dist").glob("burrwood-*") if path.is_file()]
    return Path(os.environ.get("BURRWOOD_DOWNLOAD") or max(built, key=os.path.getmtime))


@pytest.fixture(scope="module")
def program(archive, request):
    root = Path(os.environ["BURRWOOD_ROOT"]).resolve() if "BURRWOOD_ROOT" in os.environ else None
    assert not (root and any(root.glob("usr/bin/python*")))
    with tempfile.TemporaryDirectory(dir=root and root / "tmp") as folder:
        download = Download(archive, Path(folder).resolve(), root)
        if download.is_under_wine:  # Its programs share the display that the first of them was given.
            download.variables["DISPLAY"] = request.getfixturevalue("display")
        try:
            before = download.files()
            shutil.copytree(FIXTURES, download.home / "fixtures", symlinks=True)
            yield download
            assert download.files() == before
        finally:
            download.close()


@pytest.fixture(scope="module")
def display():
    if sys.platform != "linux":
        pytest.skip("The window is driven with xdotool, which needs X11.")
    with x_display() as name:
        yield name


@pytest.fixture(scope="module")
def facts(program):
    return program.ask("doctor", BURRWOOD_HOME="")


# The command line


def test_the_download_is_small_and_carries_its_licences(archive, program, facts):
    assert archive.stat().st_size < MOST_BYTES
    folder = "Burrwood.app/Contents/Resources" if program.system == "darwin" else "burrwood"
    licensed = {re.sub(r"-\d.*", "", path.name) for path in (program.place / folder / "licences").iterdir()}
    assert licensed >= {"burrwood", "python", "pyinstaller", "llvmlite", *map(str.lower, facts["libraries"])}


def test_doctor_finds_the_version_the_compiler_and_the_usual_folders(program, facts):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert facts["burrwood"] == project["version"]
    with program.start(program.windowed, "--version") as process:
        assert project["version"] in process.communicate(timeout=TIMEOUT)[0]
    assert facts["compiler"]["works"]
    data, cache = {
        "linux": (".local/share/Burrwood", ".cache/Burrwood/"),
        "win32": ("AppData/Local/Burrwood", "AppData/Local/Burrwood/Cache/"),
        "darwin": ("Library/Application Support/Burrwood", "Library/Caches/Burrwood/"),
    }[program.system]
    assert facts["folders"]["player"]["path"].replace("\\", "/").endswith(data)
    assert cache in facts["compiler"]["cache"]["path"].replace("\\", "/")


def test_every_command_and_puzzle_is_there_in_both_languages(program):
    assert set(program.run("--help").split()) >= set(COMMANDS)  # Help imports them all.
    assert {each["id"] for each in program.ask("list")} == set(catalogue.IDS) - set(catalogue.RETIRED)
    assert "3 pieces" in program.run("list")
    assert "3 peças" in program.run("list", "--lang", "pt-BR")
    assert "January" in program.run("show", "daily-peg-2027-01-01")
    assert "janeiro" in program.run("show", "daily-peg-2027-01-01", "--lang", "pt-BR")


@pytest.mark.parametrize("puzzle", ["interlock-4", "peg-after-16", "fixtures/burrtools-2.xmpuzzle"])
def test_a_game_is_solved_played_and_saved(program, puzzle):
    moves = program.ask("solve", puzzle)["moves"]
    assert program.ask("hint", puzzle)["status"] == "move"
    assert program.ask("play", puzzle, typed="\n".join(moves))["won"]
    assert program.ask("replay", puzzle, "--saved")["won"]


def test_bad_input_is_refused(program):
    program.run("show", "missing.toml", status=2)


def test_a_problem_is_counted(program):
    assert program.ask("analyse", "fixtures/problems/soma.toml")["problems"][0]["assemblies"] == 240


def test_the_designer_compiles_once(program, facts):
    def compiled():
        cache = program.outside(facts["compiler"]["cache"]["path"]).parent
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}

    design = ["generate", "--shape", "cube4", "--pieces", 3, "--level", 3, "--force", "-o", "new.toml"]
    program.run(*design, "--seed", 1)
    assert program.ask("analyse", "new.toml")["level"] == 3
    after_the_first = compiled()
    assert after_the_first
    program.run(*design, "--seed", 2)
    assert compiled() == after_the_first


@pytest.mark.parametrize("model", ["draco-box.glb", "bambu-negative.3mf"])
def test_a_model_gives_the_designer_its_shape(program, model):
    options = ["--pieces", 3, "--voxels", 5, "--level", 1, "--seed", 1, "-o", f"{model}.toml"]
    program.run("generate", "--shape", f"fixtures/meshes/{model}", *options)
    assert len(program.ask("show", f"{model}.toml")["pieces"]) == 3


@pytest.mark.parametrize(
    "format", [each for each in FORMATS if each.writer], ids=lambda each: each.endings[0]
)
def test_each_format_is_exported(program, format):
    ending = "-folder/" if getattr(format.writer, "is_folder", False) else format.endings[0]
    # The booklet needs its second font for this name.
    text = (FIXTURES / "interlock-1.toml").read_text("utf-8").replace("Two hooks", "Dois ganchos שלום")
    (program.home / "hooks.toml").write_text(text, "utf-8")
    before = set(program.home.glob("peças*"))
    program.run("export", "hooks.toml", "-o", f"peças{ending}")
    (written,) = set(program.home.glob("peças*")) - before
    assert all(path.stat().st_size > 100 for path in (written.iterdir() if written.is_dir() else [written]))


def test_a_picture_is_rendered(program, facts):
    if sys.platform != "linux" and "error" in facts["opengl"]["pictures"]:
        pytest.skip("This computer has no OpenGL 3.3.")
    program.run("render", "interlock-6", "-o", "nó.png", "--size", "160x100")
    with Image.open(program.home / "nó.png") as picture:
        assert is_photograph(picture)


# The window


def is_photograph(picture):
    return picture.convert("RGB").getcolors(1000) is None


def xdotool(display, *arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True
    ).stdout


def wait_for(condition, process, pause=0.02):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(pause)


def our_windows(display):
    return xdotool(display, "search", "--onlyvisible", "--name", "^Burrwood$").split()


@contextmanager
def window(program, display, *arguments, **variables):
    """Gives the game's process once its first frame is on the screen, and afterwards quits it by its key."""

    def is_shown():
        if program.is_under_wine:  # Under Xvfb, what OpenGL draws in a window of Wine's never shows.
            return our_windows(display)
        return is_photograph(ImageGrab.grab(xdisplay=display).reduce(4))

    def has_quit():
        xdotool(display, "key", "ctrl+q")
        with suppress(subprocess.TimeoutExpired):
            game.wait(3)
        return game.returncode is not None

    xdotool(display, "mousemove", 640, 60)  # With no window manager, keys go to the window under the pointer.
    with program.start(program.windowed, *arguments, DISPLAY=display, **variables) as game:
        wait_for(is_shown, game)
        yield game
        wait_for(has_quit, game)
        _output, errors = game.communicate(timeout=TIMEOUT)
        assert game.returncode == 0, errors
        assert "Traceback" not in errors


def test_a_file_that_is_opened_with_it_is_won_by_keys_and_heard(program, display):
    program.run("export", "interlock-3", "-o", PUZZLE)
    recording = Recording(program.home)
    sound = {}
    if program.system == "linux":
        settings = Path(recording.variables["ALSOFT_CONF"])
        settings.write_text(settings.read_text().replace(str(program.home), program.inside(program.home)))
        sound = recording.variables | {"ALSOFT_CONF": program.inside(settings)}

    def is_heard():
        xdotool(display, "key", "3", "plus")  # That piece is blocked, and knocks.
        heard = program.home / "heard.wav"
        return heard.exists() and heard.stat().st_size > 1000 and recording.bursts()

    def is_won():
        xdotool(display, "key", "--delay", 300, "1", "e", "2", "plus", "3", "e", "2", "e")
        return program.ask("replay", PUZZLE, "--saved")["won"]

    with window(program, display, program.inside(program.home / PUZZLE), **sound) as game:
        if sound:
            wait_for(is_heard, game, pause=0.8)
        wait_for(is_won, game)


def test_the_studio_saves_a_puzzle(program, display):
    data = program.home / "studio"
    with window(program, display, "edit", "interlock-3", BURRWOOD_HOME=program.inside(data)) as game:

        def is_saved():
            xdotool(display, "key", "--delay", 500, "ctrl+s", "Return")
            return any(data.glob("exports/*.toml"))

        wait_for(is_saved, game, pause=1)


def test_the_gallery_has_the_puzzle_of_the_day_made_in_the_background(program, display):
    data = program.home / "daily"
    with window(program, display, BURRWOOD_HOME=program.inside(data)) as game:
        wait_for(lambda: any(data.glob("daily/*.toml")), game, pause=0.5)


@pytest.mark.parametrize("arguments", [[], ["play", "interlock-6"]], ids=["gallery", "game"])
def test_it_starts_again(program, display, arguments):
    """With -s this prints the time to the first frame, which docs/performance.md quotes."""
    if program.is_under_wine:
        pytest.skip("The first frame cannot be seen.")
    seconds = []
    for _start in range(3):
        began = time.monotonic()
        with window(program, display, *arguments):
            seconds.append(time.monotonic() - began)
    print(f"\nfirst frame of {' '.join(arguments) or 'the gallery'}: {statistics.median(seconds):.2f} s")


def test_without_opengl_33_a_message_is_shown_until_it_is_dismissed(program, display):
    def box():
        return ImageGrab.grab(xdisplay=display).getbbox() and our_windows(display)[-1:]

    with program.start(program.windowed, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1") as game:
        wait_for(box, game, pause=0.5)
        xdotool(display, "mousemove", "--window", *box(), 40, 40, "sleep", 1, "key", "Return")
        _output, errors = game.communicate(timeout=TIMEOUT)
        assert game.returncode == 2
        assert "OpenGL 3.3 is not available" in errors
