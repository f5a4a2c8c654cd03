"""Record the answer to a command, and compare today's answer with a recorded one.

Today's answer may say more: a JSON object may gain keys, and `list` may gain puzzles. Timings, counts of
positions and the wording of messages are not compared. A hint or a solution may be a different one, as
long as it is equally short and the game accepts it.
"""

import hashlib
import json
import math
import re

from .program import run

_UNCOMPARED_KEYS = {"seconds", "elapsed", "visited", "nodes"}
_LONGEST_PLAIN_LIST = 200  # characters of JSON
_ORIGINAL_PUZZLES = 7  # these stay at the head of the list, in order


def differences(released, today, where=""):
    """Yield a line for each part of the JSON value `released` that `today` lacks or contradicts."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, value in released.items():
            if key in today:
                yield from differences(value, today[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is missing"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, (old, new) in enumerate(zip(released, today, strict=True)):
            yield from differences(old, new, f"{where}[{index}]")
    elif not _is_same(released, today):
        yield f"{where} was {released!r}, and is {today!r}"


def _is_same(released, today):
    if isinstance(released, float) and isinstance(today, float):
        return math.isclose(released, today, abs_tol=0.01)  # lengths in millimetres, measured on meshes
    return type(released) is type(today) and released == today  # to Python alone, 1 equals True


def answer(command):
    """Run a command, and return what must not change: its exit status and the gist of its JSON."""
    result = run(command)
    if "--json" not in command:
        return {"status": result.status}
    return {"status": result.status, "json": _shortened(_gist(command, result.json))}


def released_answer(command):
    """Return `answer` without what a better search could change: the figures that were not proved."""
    recorded = answer(command)
    data = recorded.get("json")
    if data and data.get("exact") is False:
        recorded["json"] = {key: data[key] for key in ("status", "move")}
    elif data and data.get("status") == "solved" and not data["optimal"]:
        recorded["json"] = {"status": "solved", "moves": {"win": data["moves"]["win"]}}
    return recorded


def _gist(command, data):
    """Replace the parts of an answer that may vary by the facts about them that may not."""
    name, _, position = command.partition(" ")
    if data is None:
        return None
    if name == "list":
        first = [puzzle["id"] for puzzle in data[:_ORIGINAL_PUZZLES]]
        return {"first": first, "puzzles": {puzzle["id"]: puzzle for puzzle in data}}
    if name == "hint" and data["move"]:
        data["move"] = {"accepted": _replay(position, [data["move"]])["moves"][-1]["accepted"]}
    if name == "solve" and data["status"] == "solved":
        replayed = _replay(position, data["moves"])
        solution = replayed["moves"][len(replayed["moves"]) - len(data["moves"]) :]
        wins = replayed["won"] and all(move["accepted"] for move in solution)
        data["moves"] = {"length": len(solution), "win": wins}
    if name == "export":
        data["files"] = [file.replace("\\", "/") for file in data["files"]]
    return data


def _replay(position, moves):
    position = re.sub(r"--seconds \S+", "", position)
    return run(f"replay {position} {' '.join(moves)}").json


def _shortened(value):
    """Drop the keys that are not compared, and replace long lists, such as voxels, by a digest."""
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items() if key not in _UNCOMPARED_KEYS}
    if not isinstance(value, list):
        return value
    text = json.dumps(value)
    if len(text) > _LONGEST_PLAIN_LIST and "{" not in text:
        return f"{len(value)} items, {hashlib.sha256(text.encode()).hexdigest()[:12]}"
    return [_shortened(item) for item in value]


def changed_answers(recorded):
    """Run the recorded commands in order, and return a line for each difference in their answers."""
    return [line for command, old in recorded for line in differences(old, answer(command), f"{command}: ")]
