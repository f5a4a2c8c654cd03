"""What is fuzzed. To add a reader, write a function of the bytes and a scratch folder, and list it below."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import trimesh

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import Puzzle, PuzzleError, catalogue, load
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.generation import own_model
from burrwood.models.generation.orders import Order
from burrwood.models.i18n import nearest_language
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import fingerprint, rules_in
from burrwood.models.play.shelf import Shelf
from burrwood.models.storage.data_dir import DataDir, file_key
from burrwood.models.storage.progress import Progress
from burrwood.models.storage.saves import Save
from burrwood.models.storage.settings import change_settings, load_settings
from burrwood.models.studio.draft import Draft, stored_design
from burrwood.models.text import plain_text
from support import ROOT, burrtools

FIXTURES = ROOT / "tests" / "fixtures"
STORED_HOME = FIXTURES / "stored" / "255c457" / "home"


class Target(NamedTuple):
    read: Callable[[bytes, Path], bool]  # False, `PuzzleError` or `BadMove` is a refusal
    samples: Callable[[], list[bytes]]
    words: str  # of the format, with spaces between


@cache
def _games():
    """One of each rule set and mode."""
    fixed, pegs = load("interlock-3"), load("peg-full")
    free = Puzzle("free.toml", "interlock", "Free", FreeMoves(fixed.rules.shapes))
    games = [(puzzle, mode) for puzzle in (fixed, free) for mode in (STANDARD, ASSEMBLE)]
    return [(puzzle, mode, rules_in(puzzle, mode)) for puzzle, mode in [*games, (pegs, "empty-3-1")]]


def _home_with(folder, name, data):
    shutil.rmtree(folder / "home", ignore_errors=True)
    path = folder / "home" / name
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    return DataDir(folder / "home")


def _is_taken(data_dir, data):
    """A file is refused by being kept aside, untouched."""
    assert not data_dir.notices or [path.read_bytes() for path in (data_dir.path / "kept").iterdir()] == [
        data
    ]
    return not data_dir.notices


def puzzle_file(data, folder):
    path = folder / "puzzle.toml"
    path.write_bytes(data)
    try:
        puzzle = load(path)
    except PuzzleError as error:
        assert not {"\n", "\x1b"} & set(str(error))
        assert len(str(error)) < 500 + len(str(path))
        raise
    assert puzzle.name == plain_text(puzzle.name)
    assert Game(puzzle.rules).won in (True, False)
    path.write_text(puzzle_text(puzzle), "utf-8")
    assert load(path).name == puzzle.name
    return True


def puzzle_files():
    ours = [puzzle_text(load(each)) for each in (*catalogue.INTERLOCKING, "peg-after-24")]
    typed = [
        'Format = 1\nkind = "interlock" # mine\nrules = "free"\nlayers = ["""\n  112\n  132\n""", "3"]\n',
        "format = 1\nkind = 'peg'\nname = “Maçã”\nboard = '''\n -o-\n oo.\n'''\n",
    ]
    texts = [*ours, puzzle_text(_games()[2][0]), *typed]
    return [*(text.encode() for text in texts), *map(Path.read_bytes, sorted(FIXTURES.glob("*-1.toml")))]


def _header(puzzle, mode):
    return (
        f"burrwood-save 1\npuzzle {file_key(puzzle.id)}\nfingerprint {fingerprint(puzzle)}\nmode {mode}\n\n"
    )


@cache
def saves():
    texts = []
    for puzzle, mode, rules in _games():
        game = Game(rules)
        for _ in range(4):
            game.play(game.legal_moves[0])
        lines = [*map(str, game.moves), "hint", "undo", "restart", "shown", "redo"]
        texts.append(_header(puzzle, mode) + "".join(f"{line}\n" for line in lines))
    return [text.encode() for text in texts]


def save(data, folder):
    likeness = [len(set(sample.split()[:8]) & set(data[:200].split())) for sample in saves()]
    puzzle, mode, rules = _games()[likeness.index(max(likeness))]
    data_dir = _home_with(folder, f"saves/{file_key(puzzle.id)}.{mode}.0.txt", data)
    first = Save(data_dir, puzzle, mode, rules)
    first.record("hint")
    again = Save(data_dir, puzzle, mode, rules)
    assert (again.game.states, again.game.undone) == (first.game.states, first.game.undone)
    return _is_taken(data_dir, data)


def progress(data, folder):
    data_dir = _home_with(folder, "progress.jsonl", data)
    read = Progress(data_dir)
    is_taken = _is_taken(data_dir, data)
    for puzzle_id in [*read.modes, *read.shelved][:4]:  # as the gallery does
        file_key(puzzle_id)
        with suppress(PuzzleError):
            puzzle = Shelf(DataDir(folder, read_only=True), read).load(puzzle_id)
            rules_in(puzzle, read.last_mode(puzzle))
    read.note_lesson("new")
    assert "new" in Progress(data_dir).lessons
    return is_taken


def progress_files():
    shelf = [{"format": 1, "event": event, "puzzle": "gone/a.toml"} for event in ("unshelved", "shelved")]
    stored = (STORED_HOME / "progress.jsonl").read_bytes()
    singles = [line + b"\n" for line in stored.splitlines() if line]
    return [stored, "".join(f"{json.dumps(line)}\n" for line in shelf).encode(), *singles]


def settings(data, folder):
    data_dir = _home_with(folder, "settings.json", data)
    read = load_settings(data_dir)
    nearest_language(read.language)
    change_settings(data_dir, read, coach=True)
    assert load_settings(data_dir) == read
    return _is_taken(data_dir, data)


def move(data, _folder):
    text, is_move = data.decode("utf-8", "surrogateescape"), False
    for _puzzle, _mode, rules in _games():
        with suppress(BadMove):
            parsed, is_move = rules.parse(text), True
            state, outcome = rules.apply(rules.start, parsed)
            assert outcome.accepted or (state == rules.start and outcome.obstacle)
            assert str(parsed) == str(rules.parse(str(parsed)))
    return is_move


def burrtools_file(data, folder):
    (path := folder / "puzzle.xmpuzzle").write_bytes(data)
    return burrtools.survives(path, 1 + len(data) % 2)


def burrtools_files():
    """Blind changes seldom leave XML well formed, so some samples have their values changed already."""
    return [burrtools.TEXT.encode(), *(burrtools.mutated(Random(seed)) for seed in range(100))]


@cache
def _meshes():
    box = trimesh.creation.box((4, 5, 6))
    written = {kind: box.export(file_type=kind) for kind in ("stl", "obj", "ply", "off", "glb")}
    written = [*written.items(), ("stl", box.export(file_type="stl_ascii"))]
    written += [("ply", box.export(file_type="ply", encoding="ascii"))]
    written += [("gltf", box.scene().export(file_type="gltf", embed_buffers=True)["model.gltf"])]
    return {data.encode() if isinstance(data, str) else data: kind for kind, data in written}


def mesh(data, folder):
    likest = max(_meshes(), key=lambda sample: sum(map(int.__eq__, sample[:100], data)))
    (path := folder / f"mesh.{_meshes()[likest]}").write_bytes(data)
    assert own_model.FEWEST_VOXELS <= len(own_model.Model(path).shape().voxels) <= own_model.MOST_VOXELS
    return True


def code(data, _folder):
    order = Order.from_code(data.decode("utf-8", "surrogateescape"))
    assert Order.from_code(order.code) == order
    return True


def codes():
    return [Order("cube5", 4, 7**power, level=1 + power).code.encode() for power in range(22)]


def design(data, folder):
    data_dir = _home_with(folder, "designs/1.jsonl", data)
    draft = Draft.open(data_dir, data_dir.path / "designs" / "1.jsonl")
    is_taken = _is_taken(data_dir, data)
    draft.redo()
    draft.undo()
    assert draft.design.name == plain_text(draft.design.name)
    assert stored_design(data_dir, draft.path) == draft.design
    return is_taken


_MOVES = "1+ 2-3 1++ 3−− 1= 2:x+ 1,3:z-2 1,2,3:Y-- 4,2-4,4 (3,3)->(3,1) D2-D4 c3→c1"

TARGETS = {
    "puzzle": Target(
        puzzle_file,
        puzzle_files,
        'format kind name rules axes layers board peg free fixed +x -Z y 1 2 A z . o - """ [[ ]] 1979-05-27',
    ),
    "save": Target(save, saves, f"undo redo restart hint shown burrwood-save mode 999999 {_MOVES}"),
    "progress": Target(
        progress,
        progress_files,
        "played won lesson shelved unshelved puzzle mode moves peg-full assemble empty-9-9 .toml / ~ 1.5",
    ),
    "settings": Target(
        settings,
        lambda: [(STORED_HOME / "settings.json").read_bytes(), b'{"format": 1, "later": 2}'],
        'format language text_size quality pt-BR best 100 130 19999 false 1.0 NaN [[ ]] {"a":',
    ),
    "burrtools": Target(
        burrtools_file,
        burrtools_files,
        '# + _ #1 0 1 23 64 x= count= <shape <voxel /> </voxel> &amp; group="1"',
    ),
    "mesh": Target(
        mesh, lambda: list(_meshes()), 'v f 0 1 -1 3 8 1e30 nan face vertex list endfacet "count":'
    ),
    "design": Target(
        design,
        lambda: [(FIXTURES / "studio" / "design-1.jsonl").read_bytes()],
        '"undo" "redo" "target" "optional" "locked" "3" "+x" true null 0 -1 36 1e9 [0,0,0] [[ ]] {"toggle":',
    ),
    "code": Target(code, codes, "0 1 2 I O U Z -"),
    "moves": Target(move, lambda: _MOVES.encode().split(), f"0 1 9 26 999999 x y z a ++ -- -> {_MOVES}"),
}
