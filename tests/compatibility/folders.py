"""A player's folder as a release left it, and what the program reads from one.

`tests/fixtures/stored/COMMIT/` holds the data folder `home/`, the player's own puzzle files, and
`expected.json`, which is what that release itself read back. The recorder and the tests both use this module,
so it takes the program's objects as arguments and imports none.
"""

import hashlib
import json
import os
import re
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures" / "stored"
EXPECTED = "expected.json"
NEUTRAL = "/player"
"""Where a fixture says that it lies. Ids hold whole paths, and files are named by hashes of those ids."""


def copy_folder(source, old_place, target, new_place):
    """Copy a folder whose ids begin with `old_place`, and make them begin with `new_place`."""
    progress = (source / "home" / "progress.jsonl").read_text(encoding="utf-8")
    replacements = {}
    for old_id in re.findall(f'"({re.escape(old_place)}/[^"]+)"', progress):
        new_id = old_id.replace(old_place, new_place)
        new_id = new_id if new_place == NEUTRAL else os.path.normpath(new_id)
        replacements[json.dumps(old_id)] = json.dumps(new_id)
        replacements[_key(old_id)] = _key(new_id)
    for path in filter(Path.is_file, sorted(source.rglob("*"))):
        name = path.relative_to(source).as_posix()
        data = path.read_bytes()
        for old, new in replacements.items():
            name = name.replace(old, new)
            data = data.replace(old.encode(), new.encode())
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)


def _key(puzzle_id):
    return "file-" + hashlib.sha256(os.fsencode(puzzle_id)).hexdigest()[:16]


def describe_profile(profile, shelf_ids):
    """Return the settings and the progress that have been read into `profile`."""
    progress = profile.progress
    described = {
        "settings": dict(vars(profile.settings)),
        "bests": {" ".join(game): moves for game, moves in progress.bests.items()},
        "solved": sorted(map(" ".join, progress.solved)),
        "played": sorted(map(" ".join, progress.played)),
        "underway": sorted(map(" ".join, progress.underway)),
        "last modes": [list(item) for item in progress.modes.items()],
        "lessons": sorted(progress.lessons),
        "shelf": shelf_ids,
    }
    if hasattr(progress, "stars"):
        described["stars"] = {
            " ".join(game): sorted(star.value for star in progress.stars(*game))
            for game in sorted(progress.solved)
        }
    return described


def describe_game(session, fingerprint):
    """Return the game that `session` has resumed."""
    game = session.game
    return {
        "fingerprint": fingerprint,
        "moves": " ".join(map(str, game.moves)),
        "undone": " ".join(map(str, game.undone)),
        "score": game.score,
        "won": game.won,
        "hints": session.hints_used,
        "shown": session.was_shown,
    }


def describe_history(draft):
    """Return every design in the history of `draft`, oldest first, and which of them is the present one."""
    present = 0
    while draft.can_undo:
        draft.undo()
        present += 1
    designs = [_describe_design(draft.design)]
    while draft.can_redo:
        draft.redo()
        designs.append(_describe_design(draft.design))
    return {"present": present, "designs": designs}


def _describe_design(design):
    sets = [*design.pieces, design.target, design.optional, design.locked]
    return {
        "name": design.name,
        "loose": design.is_loose,
        "axes": " ".join(map(str, design.axes)),
        "voxels": hashlib.sha256(repr([sorted(voxels) for voxels in sets]).encode()).hexdigest()[:16],
    }
