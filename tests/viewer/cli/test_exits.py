"""However the program ends, the player sees no traceback and loses nothing."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from burrwood.models.play.hints import HintLadder
from burrwood.viewer.cli import diagnosis
from burrwood.viewer.cli.main import main

BURRWOOD = [sys.executable, "-m", "burrwood.viewer"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows cannot send this signal to one process")


def saved_offsets(capsys):
    assert main(["replay", "interlock-3", "--saved", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["offsets"]


@pytest.fixture
def play_into_a_fault(monkeypatch, capsys):
    def fail(error):
        raise error

    def play(error):
        monkeypatch.setattr(diagnosis, "ask_helper", lambda question: f"about {question}")
        with ThreadPoolExecutor(1) as other:
            monkeypatch.setattr(HintLadder, "ask", lambda _ladder: other.submit(fail, error).result())
            lines = iter(["1+3", "hint"])
            monkeypatch.setattr("burrwood.viewer.cli.text_game.read_line", lambda _prompt: next(lines))
            return main(["play", "interlock-3", "--text"]), capsys.readouterr().err.strip()

    return play


@pytest.mark.parametrize(
    "error",
    [KeyError("odd\n\x1b[2J"), EOFError("odd"), MemoryError("odd")],
    ids=lambda error: type(error).__name__,
)
def test_an_unforeseen_error_keeps_the_save_and_writes_a_log(
    play_into_a_fault, error, monkeypatch, capsys, data_dir
):
    monkeypatch.delenv("BURRWOOD_TRACEBACK")
    status, said = play_into_a_fault(error)
    (log,) = (data_dir / "logs").iterdir()
    assert status == 70
    assert said.endswith(str(log))
    assert said.isprintable()
    assert all(
        part in log.read_text("utf-8") for part in ("in fail", "odd", "--text", "about window", "numba")
    )
    assert saved_offsets(capsys) == [3, 0, 0]


def test_the_log_goes_elsewhere_if_the_folder_cannot_be_written(
    play_into_a_fault, monkeypatch, data_dir, tmp_path
):
    monkeypatch.delenv("BURRWOOD_TRACEBACK")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    data_dir.write_text("a file is in the way")
    assert play_into_a_fault(KeyError())[1].endswith(str(next(tmp_path.glob("*.log"))))


def test_developers_get_the_error_itself(play_into_a_fault):
    with pytest.raises(KeyError):
        play_into_a_fault(KeyError())


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_terminal_game_quietly(name, capsys):
    number = getattr(signal, name)
    with subprocess.Popen(
        [*BURRWOOD, "play", "interlock-3", "--text"],
        **PIPES,
        bufsize=0,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job inherits it as ignored
    ) as game:
        game.stdin.write(b"1+3\n")
        assert any(b"played" in line for line in game.stdout)
        game.send_signal(number)
        assert game.wait(20) == 128 + number
        assert not game.stderr.read().strip()
    assert saved_offsets(capsys) == [3, 0, 0]


@posix_only
def test_a_signal_during_a_write_leaves_no_part_of_the_file(tmp_path):
    script = (
        "import os, pathlib, signal, sys; from burrwood.viewer.cli import main as cli, group;"
        "from burrwood.models.files import write_whole;"
        "pathlib.Path.replace = lambda *paths: signal.raise_signal(signal.SIGTERM);"
        "group.run = lambda arguments: write_whole(pathlib.Path('file'), b'x'); sys.exit(cli.main())"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 143
    assert not any(tmp_path.iterdir())


SWALLOWED = {
    "by a library": "try: signal.raise_signal(signal.{name})\n    except BaseException: pass",
    "by a finaliser": "type('Held', (), dict(__del__=lambda _: signal.raise_signal(signal.{name})))()",
    "by another thread": (
        "threading.Timer(0.2, lambda: signal.pthread_kill(threading.get_ident(), signal.{name})).start()"
    ),
}


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
@pytest.mark.parametrize("how", SWALLOWED)
def test_a_signal_that_is_swallowed_still_ends_the_program_and_lets_it_clean_up(name, how):
    script = f"""
import os, signal, sys, threading, time
from burrwood.models.play.hints import HintLadder
from burrwood.viewer.cli import group, main
def run(arguments):
    {SWALLOWED[how].format(name=name)}
    try:
        os.read(os.pipe()[0], 1)
    finally:
        time.sleep(0.15)
        print("cleaned up")
signal.signal(signal.{name}, signal.SIG_DFL)
group.run = run
sys.exit(main.main())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20)
    assert done.returncode == 128 + getattr(signal, name)
    assert done.stdout == b"cleaned up\n"
    assert done.stderr == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no device that is always full")
@pytest.mark.parametrize("arguments", [["list"], ["show", "loom", "--json"], ["--help"]])
def test_output_to_a_full_disk_is_not_reported_as_our_fault(arguments, data_dir):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*BURRWOOD, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "burrwood: the output cannot be written (No space left on device)\n"
    assert not (data_dir / "logs").exists()


def test_a_closed_pipe_ends_the_program_quietly():
    with subprocess.Popen([*BURRWOOD, "play", "interlock-3", "--text"], **PIPES) as game:
        game.stdout.close()
        game.stdout = None  # On Windows, `communicate` would try to read it.
        errors = game.communicate(b"1+\n", 20)[1]
    assert errors == b""
    assert game.returncode == 141


def test_the_version_names_python_and_the_system(capsys):
    assert main(["--version"]) == 0
    assert f"(Python {sys.version.split()[0]}, {sys.platform})" in capsys.readouterr().out


def test_doctor_says_what_a_report_needs(capsys, data_dir):
    data_dir.write_text("a file is in the way")
    assert main(["doctor", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["folders"]["player"] == {"path": str(data_dir), "exists": False, "writable": False}
    assert facts["libraries"]["numba"] == facts["compiler"]["numba"]
    assert facts["compiler"]["works"]
    assert facts["language"] == "en"
    assert Path(facts["compiler"]["cache"]["path"]).is_dir()
    assert all({"renderer", "error"} & set(each) for each in facts["opengl"].values())


def test_doctor_answers_on_a_broken_installation(tmp_path, monkeypatch):
    for library in ("click", "platformdirs", "numba"):
        (tmp_path / f"{library}.py").write_text(f"raise ImportError('{library} is broken')")
    (tmp_path / "pyglet.py").write_text("import os; os._exit(11)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("BURRWOOD_TRACEBACK")
    done = subprocess.run([*BURRWOOD, "doctor"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("is broken") == 3
    assert "stopped with status 11" in done.stdout
