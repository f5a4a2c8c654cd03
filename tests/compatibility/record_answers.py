"""Write `released.json`. Only the released version may run this, as its answers are the promise.

With a checkout of commit 255c457 installed in its own environment, run this from `tests/`:

    RELEASED/.venv/bin/python -m compatibility.record_answers
"""

import json
from pathlib import Path

from . import surface
from .comparison import released_answer
from .program import fingerprint, run, sandbox

RELEASED = Path(__file__).with_name("released.json")
FILES = ["interlock-1.toml", "peg-1.toml", "ring.toml", "burrtools-2.xmpuzzle"]
SHAPES = "cube4 cube5 cube6 burr ball barrel gem pyramid tower cottage cross".split()  # noqa: SIM905
# Finding every winning jump on these boards takes seconds, so they are only solved.
LARGE_BOARDS = {"peg-french", "peg-wiegleb", "peg-asymmetric", "peg-diamond", "peg-6x6"}

# Each position is replayed, hinted and solved.
POSITIONS = [
    "interlock-3 --assemble",
    "interlock-3 2++ 2+ undo undo redo 1+3 restart redo",
    "interlock-3 1++ 2+ 3++ 2-",
    "interlock-4 1+ 4+ 3+ 4++ 1- 2++ 3+",
    "interlock-4 --assemble 1= 2=",
    "interlock-6 --assemble",
    "loom 7+ 3+ 1+",
    "peg-full 4,2-4,4 4,2-4,4",
    "peg-full 4,2-4,4 4,5-4,3 4,7-4,5 2,4-4,4",
    "peg-full 4,2-4,4 4,5-4,3 2,4-4,4 5,4-3,4 7,4-5,4 4,7-4,5",
    "peg-french --empty 4,4",
    "interlock-1.toml",
    "peg-1.toml",
    "peg-1.toml --empty 1,1",
    "ring.toml 2:x+ 2:z+",
    "ring.toml 2:z++",
    "ring.toml --assemble",
    "burrtools-2.xmpuzzle",
]
EXPORTS = [
    "export interlock-3 -o a.3mf",
    "export interlock-3 -o a.3mf",  # refused, as the file exists
    "export interlock-3 -o a.3mf --force --voxel-mm 8 --clearance-mm 0,3mm",
    "export interlock-3 -o a.glb",
    "export interlock-1.toml -o pieces",
    "export peg-1.toml -o board",
    "export --test-print -o gauge.3mf",
    "export interlock-4 -o a.toml",
    "show a.toml",
    "export interlock-3 -o a.xmpuzzle",
    "show a.xmpuzzle",
    "analyse a.xmpuzzle --assemblies-only",
]
REFUSALS = [
    "no-such-command",
    "list --no-such-option",
    "list --lang xx",
    "show",
    "show no-such-puzzle",
    "show missing.toml",
    "show broken.toml",
    "show daily-peg-2027-02-30",
    "show interlock-3 --problem 2",
    "show burrtools-2.xmpuzzle --problem 99",
    "replay interlock-3 nonsense",
    "replay interlock-3 9+",
    "replay interlock-3 undo",
    "replay interlock-3 --empty 4,4",
    "replay peg-full --assemble",
    "replay peg-full --empty 1,1",
    "replay peg-full 1,1-1,3",
    "hint interlock-3 --seconds 0",
    "analyse interlock-3 --assemblies-only",
    "export -o a.3mf",
    "export interlock-3 -o a.3mf --voxel-mm 0",
    "generate --shape cube5 -o a.toml",
    "generate --shape no-such-shape --pieces 4 -o a.toml",
    "generate --code 1219-1F5 -o a.toml",
    "generate --code 1219-1F4 --seed 1 -o a.toml",
    "play",
]
PYTHON_GAMES = {
    "interlock-3": ["2++", "2+", "undo", "undo", "1+", "1++", "nonsense", "restart", "redo"],
    "ring.toml": ["2:x+", "2:z+", "2:z++"],
    "peg-after-24": ["4,4-4,6", "4,4"],
    "peg-full": ["4,2-4,4", "undo", "redo"],
}


def catalogue():
    """Return the ids of the puzzles that come with the game."""
    return [puzzle["id"] for puzzle in run("list --json").json]


def walk(puzzle, length):
    """Return moves that wander from the start of a puzzle, always the same ones."""
    game = surface.Game(surface.load(puzzle).rules)
    while game.played < length and (moves := game.legal_moves):
        game.play(moves[(7 * game.played + 3) % len(moves)])
    return " ".join(map(str, game.moves))


def record_commands(commands):
    """Run the commands with --json in one folder, and return each with its answer."""
    with sandbox():
        lines = [f"{command} --json" for command in commands]
        return [[line, released_answer(line)] for line in lines]


def share_code_commands(order):
    """Return commands that design a puzzle, and then make it again from its code."""
    with sandbox():
        code = run(f"generate {order} -o a.toml --json").json["code"]
    return [f"generate --code {code} -o shared.toml", "show shared.toml"]


def _scenarios():
    """Return lists of commands by name. Each list becomes one test."""
    ids = catalogue()
    scenarios = {
        "list": ["list", "list --lang pt-BR"],
        "show": [f"show {puzzle}" for puzzle in ids + FILES],
        "replay": [f"replay {puzzle} {walk(puzzle, 3)}" for puzzle in ids],
        "hint": [f"hint {puzzle}" for puzzle in ids if puzzle not in LARGE_BOARDS],
        "solve": [f"solve {puzzle}" for puzzle in ids],
        "analyse": [f"analyse {puzzle}" for puzzle in ids + FILES if puzzle not in LARGE_BOARDS],
        "export": EXPORTS,
        "refusals": REFUSALS,
        "generate": [
            "generate --shape cube5 --pieces 4 --level 5 --seed 1 -o a.toml",
            "show a.toml",
            "generate --shape tower --pieces 3 --difficulty gentle --seed 7 -o b.toml",
            "show b.toml",
        ],
        "pegs of the day": [f"show daily-peg-2027-01-{day:02}" for day in range(4, 11)],
    }
    for position in POSITIONS:
        scenarios[position] = [f"{name} {position}" for name in ("replay", "hint", "solve")]
    for shape in SHAPES:
        scenarios[f"code of {shape}"] = share_code_commands(f"--shape {shape} --pieces 3 --level 2 --seed 1")
    for day in ("2027-01-04", "2027-01-05", "2027-01-06", "2027-01-09", "2028-03-02"):
        scenarios[f"puzzle of {day}"] = [f"show daily-interlock-{day}"]
    return scenarios


def _lines(value, depth):
    """Write JSON with one entry to a line down to `depth`, so that the file can be searched."""
    if depth and isinstance(value, dict):
        entries = [f"{json.dumps(key)}:{_lines(item, depth - 1)}" for key, item in value.items()]
        return "{\n" + ",\n".join(entries) + "\n}"
    if depth and isinstance(value, list):
        return "[\n" + ",\n".join(_lines(item, 0) for item in value) + "\n]"
    return json.dumps(value, separators=(",", ":"))


def main():
    """Record the answers."""
    # Only the released version has this module, so no later one can overwrite the recording.
    import burrwood.viewer.session  # noqa: F401

    with sandbox():
        recording = {
            "python games": {
                puzzle: {"actions": actions, "result": surface.python_game(puzzle, actions)}
                for puzzle, actions in PYTHON_GAMES.items()
            },
            "options": {name: surface.command_options(name) for name in ["", *surface.COMMANDS]},
            "fingerprints": {puzzle: fingerprint(puzzle) for puzzle in catalogue() + FILES},
            "commands": {name: record_commands(commands) for name, commands in _scenarios().items()},
        }
    RELEASED.write_text(_lines(recording, depth=3) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
