"""The one table of commands and their keys. Buttons, tooltips and the help page are all built from it."""

import sys
from typing import NamedTuple

from burrwood.models.language import _, later


class Binding(NamedTuple):
    """A key is a printed character, a lower-case letter or a name, with "ctrl+" or "shift+" before it."""

    keys: tuple[str, ...]
    meaning: str


def _bind(keys: str, meaning: str) -> Binding:
    return Binding(tuple(keys.split()), meaning)


# Where two commands share a key, the first that the screen offers takes it.
GROUPS: dict[str, dict[str, Binding]] = {
    later("Interlocking puzzles"): {
        **{f"piece {n}": _bind(str(n), later("Select a piece")) for n in range(1, 10)},
        "next piece": _bind("tab", later("Select the next piece, or the one before")),
        "previous piece": _bind("shift+tab", later("Select the next piece, or the one before")),
        "step +": _bind("+ =", later("One step toward +")),
        "step -": _bind("-", later("One step toward -")),
        "extract +": _bind("e", later("Extract toward +")),
        "extract -": _bind("shift+e", later("Extract toward -")),
        "insert": _bind("i", later("Insert: slide toward its place")),
        "assembly": _bind("b", later("Switch between assembly and disassembly")),
    },
    later("Peg solitaire"): {
        **{
            f"cursor {way}": _bind(way, later("Move between holes"))
            for way in ("left", "up", "right", "down")
        },
        "next peg": _bind("tab", later("Next peg that can jump, or next hole to land in")),
        "choose": _bind("enter", later("Choose a peg or a hole, then confirm")),
        "cancel": _bind("escape", later("Cancel")),
        "vacancy": _bind("b", later("Choose the empty hole")),
        "coach": _bind("c", later("Coach: mark each jump as safe or losing")),
    },
    later("Any game"): {
        "undo": _bind("ctrl+z u", later("Undo")),
        "redo": _bind("ctrl+y ctrl+shift+z", later("Redo")),
        "restart": _bind("r", later("Restart")),
        "hint": _bind("h", later("Hint: ask again for more")),
        "show me": _bind("shift+h", later("Show me the rest")),
        "pause": _bind("space", later("Pause the solution, or go on")),
        "step back": _bind(",", later("While it plays: one move back")),
        "step on": _bind(".", later("While it plays: one move forward")),
        "speed": _bind("v", later("While it plays: change the speed")),
        "moves": _bind("m", later("Move list")),
        "next puzzle": _bind("n", later("Next puzzle")),
        "gallery": _bind("p", later("Choose a puzzle")),
        "export": _bind("ctrl+e", later("Export, to print or to share")),
        "about": _bind("f3", later("About this puzzle")),
    },
    later("Free moves"): {
        "next axis": _bind("space", later("Choose the axis: x, y or z")),
        "group": _bind("enter", later("Pick several pieces to move together")),
    },
    later("Choosing a puzzle"): {
        **{
            f"section {n}": _bind(str(n), later("Go to a section; 3 again for the next chapter"))
            for n in range(1, 6)
        },
        "new puzzle": _bind("n", later("New puzzle")),
        "paste": _bind("ctrl+v", later("Paste a puzzle's code")),
    },
    later("View"): {
        **{
            f"turn {way}": _bind(f"{letter} {way}", later("Turn the view"))
            for letter, way in zip("wasd", ("up", "left", "down", "right"), strict=True)
        },
        **{
            f"pan {way}": _bind(f"shift+{letter}", later("Pan"))
            for letter, way in zip("wasd", ("up", "left", "down", "right"), strict=True)
        },
        "zoom in": _bind("z pageup", later("Zoom in")),
        "zoom out": _bind("shift+z pagedown", later("Zoom out")),
        "reset view": _bind("home 0", later("Reset the view")),
        "front": _bind("f", later("Look from the front")),
        "side": _bind("l", later("Look from the side")),
        "top": _bind("t", later("Look from the top")),
    },
    later("Looking inside"): {
        "alone": _bind("o", later("The selected piece alone")),
        "glass": _bind("g", later("Turn the other pieces to glass")),
        "grid": _bind("q", later("Draw the unit cubes")),
        "explode": _bind("x", later("Exploded view")),
        "cut": _bind("c", later("Cut through the puzzle")),
        "less": _bind("j [", later("Cut or explode less")),
        "more": _bind("k ]", later("Cut or explode more")),
    },
    later("Window"): {
        "help": _bind("f1 ?", later("Rules and keys")),
        "settings": _bind("f2 ctrl+,", later("Settings")),
        "focus": _bind("f6", later("Reach the buttons with the arrow keys")),
        "full screen": _bind("f11", later("Full screen")),
        "quit": _bind("ctrl+q", later("Quit")),
    },
}
BINDINGS = {command: binding for group in GROUPS.values() for command, binding in group.items()}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # right and down

_NAMES = {
    "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "space": later("Space"),
    ",": later("Comma"),
    ".": later("Full stop"),
    "-": "−",
}


def commands_for(key: str) -> list[str]:
    return [command for command, binding in BINDINGS.items() if key in binding.keys]


def key_name(key: str) -> str:
    return "+".join(_(_NAMES.get(part, part.capitalize())) for part in key.split("+")) if key != "+" else key


def with_key(label: str, command: str) -> str:
    """For a button that comes and goes, and is slow to reach by keyboard."""
    return f"{label} ({key_name(BINDINGS[command].keys[0])})"


def tooltip(command: str) -> str:
    binding = BINDINGS.get(command)
    return f"{_(binding.meaning)}  ·  {key_name(binding.keys[0])}" if binding else ""


def help_rows(group: str) -> list[tuple[str, str]]:
    """Keys and what they do. Commands with one meaning share a row, by their first keys."""
    shared: dict[str, list[Binding]] = {}
    for binding in GROUPS[group].values():
        shared.setdefault(binding.meaning, []).append(binding)
    rows = []
    for meaning, bindings in shared.items():
        names = [
            key_name(key)
            for key in ([each.keys[0] for each in bindings] if bindings[1:] else bindings[0].keys)
        ]
        if len(names) > 4:
            names = [f"{names[0]} … {names[-1]}"]
        elif len(names) == 4:  # "Shift+W A S D"
            names = [" ".join([names[0], *(name.rpartition("+")[2] for name in names[1:])])]
        rows.append((" / ".join(names), _(meaning)))
    return rows
