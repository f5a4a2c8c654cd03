"""The one table of commands and their keys. Buttons, tooltips and the help page are all built from it."""

import sys
from typing import NamedTuple

from burrwood.models.i18n import N_, _


class Binding(NamedTuple):
    """The keys of a command, and what it does.

    A key is a printed character, a lower-case letter or a name, and may have "ctrl+" or "shift+" before it.
    """

    keys: tuple[str, ...]
    meaning: str


def _bind(keys: str, meaning: str) -> Binding:
    return Binding(tuple(keys.split()), meaning)


# macOS keeps F11 for itself. There "ctrl" is Cmd, as everywhere in this table, and "control" is Control.
_FULL_SCREEN_KEYS = "control+ctrl+f" if sys.platform == "darwin" else "f11"

# Where two commands share a key, the first that the screen offers takes it.
GROUPS: dict[str, dict[str, Binding]] = {
    N_("Interlocking puzzles"): {
        **{f"piece {n}": _bind(str(n), N_("Select a piece")) for n in range(1, 10)},
        "next piece": _bind("tab", N_("Select the next piece, or the one before")),
        "previous piece": _bind("shift+tab", N_("Select the next piece, or the one before")),
        "step +": _bind("+ =", N_("One step toward +")),
        "step -": _bind("-", N_("One step toward -")),
        "extract +": _bind("e", N_("Extract toward +")),
        "extract -": _bind("shift+e", N_("Extract toward -")),
        "insert": _bind("i", N_("Insert: slide toward its place")),
        "assembly": _bind("b", N_("Switch between assembly and disassembly")),
    },
    N_("Peg solitaire"): {
        **{f"cursor {way}": _bind(way, N_("Move between holes")) for way in ("left", "up", "right", "down")},
        "next peg": _bind("tab", N_("Next peg that can jump, or next hole to land in")),
        "choose": _bind("enter", N_("Choose a peg or a hole, then confirm")),
        "cancel": _bind("escape", N_("Cancel")),
        "vacancy": _bind("b", N_("Choose the empty hole")),
        "goal": _bind("g", N_("Choose where the pegs must finish")),
        "set up": _bind("e", N_("Set up a position")),
        "layer": _bind("space", N_("While setting up: switch between pegs and goal")),
        "play position": _bind("j", N_("While setting up: play the position")),
        "paste moves": _bind("ctrl+v", N_("Play the moves on the clipboard")),
        "coach": _bind("c", N_("Coach: mark each jump as safe or losing")),
    },
    N_("Any game"): {
        "undo": _bind("ctrl+z u", N_("Undo")),
        "redo": _bind("ctrl+y ctrl+shift+z", N_("Redo")),
        "restart": _bind("r", N_("Restart")),
        "bookmark": _bind("ctrl+b", N_("Set the bookmark here")),
        "to bookmark": _bind("shift+b", N_("Back to the bookmark")),
        "hint": _bind("h", N_("Hint: ask again for more")),
        "show me": _bind("shift+h", N_("Show me the rest")),
        "pause": _bind("space", N_("Pause the solution, or go on")),
        "step back": _bind(",", N_("While it plays: one move back")),
        "step on": _bind(".", N_("While it plays: one move forward")),
        "speed": _bind("v", N_("While it plays: change the speed")),
        "moves": _bind("m", N_("Move list")),
        "next puzzle": _bind("n", N_("Next puzzle")),
        "gallery": _bind("p", N_("Choose a puzzle")),
        "export": _bind("ctrl+e", N_("Export, to print or to share")),
        "about": _bind("f3", N_("About this puzzle")),
        "solutions": _bind("f5", N_("Every solution of a problem")),
        "problems": _bind("f7", N_("Another problem of the same file")),
        "edit": _bind("y", N_("Edit this puzzle in the studio")),
        "menu": _bind("f4", N_("Open the menu")),
        "mute": _bind("shift+m", N_("Turn the sound off or on")),
    },
    N_("Free moves"): {
        "next axis": _bind("space", N_("Choose the line along which steps go")),
        "group": _bind("enter", N_("Pick several pieces to move together")),
        "build": _bind("shift+y", N_("Build it yourself, from loose pieces")),
    },
    N_("Turning"): {
        "spin": _bind("j", N_("Spin the piece; with Shift, back")),
        "spin back": _bind("shift+j", N_("Spin the piece; with Shift, back")),
        "tip": _bind("k", N_("Tip it toward you, or away")),
        "tip back": _bind("shift+k", N_("Tip it toward you, or away")),
        "roll": _bind("l", N_("Roll it to the right, or left")),
        "roll back": _bind("shift+l", N_("Roll it to the right, or left")),
        "other pivot": _bind("shift+p", N_("Make the last turn about another line")),
    },
    N_("Building"): {
        "lift all": _bind("shift+i", N_("Lift all that is joined")),
        "warn": _bind("shift+c", N_("Coach: warn when it cannot be finished")),
    },
    N_("Choosing a puzzle"): {
        **{
            f"section {n}": _bind(str(n), N_("Go to a section; 3 again for the next chapter"))
            for n in range(1, 6)
        },
        "new puzzle": _bind("n", N_("New puzzle")),
        "open file": _bind("ctrl+o", N_("Open a puzzle file")),
        "earlier days": _bind("d", N_("Puzzles of earlier days")),
        "paste": _bind("ctrl+v", N_("Paste a puzzle's code")),
    },
    N_("Studio"): {
        **{f"voxel {way}": _bind(way, N_("Move the cursor")) for way in ("left", "up", "right", "down")},
        "voxel above": _bind("pageup k", N_("Go up a layer")),
        "voxel below": _bind("pagedown j", N_("Go down a layer")),
        "use tool": _bind("space enter", N_("Use the tool at the cursor")),
        "remove voxel": _bind("delete backspace", N_("Remove the voxel at the cursor")),
        "tool add": _bind("b", N_("Add voxels")),
        "tool remove": _bind("e", N_("Remove voxels")),
        "tool paint": _bind("c", N_("Paint voxels")),
        "tool move": _bind("m", N_("Move a piece")),
        "tool lock": _bind("shift+l", N_("Lock voxels")),
        "tool colour": _bind("shift+c", N_("Colour voxels")),
        "boxes": _bind("shift+b", N_("Work on a whole box with each drag")),
        "shallower": _bind("-", N_("Change the depth of the box")),
        "deeper": _bind("+ =", N_("Change the depth of the box")),
        "copy layer up": _bind("shift+k", N_("Copy the layer to the one above")),
        "copy layer down": _bind("shift+j", N_("Copy the layer to the one below")),
        "layers": _bind("q", N_("Work inside, a layer at a time")),
        "target": _bind("g", N_("Draw the shape to build")),
        "add piece": _bind("n", N_("Add a piece")),
        "copy piece": _bind("shift+n", N_("Copy the piece")),
        "mirror piece": _bind("r", N_("Mirror the piece")),
        "turn piece": _bind("shift+r", N_("Turn the piece on the table")),
        "tip piece": _bind("ctrl+r", N_("Tip the piece over")),
        "details": _bind("f3", N_("The piece's size, name and copies")),
        "delete piece": _bind("shift+x", N_("Delete the piece")),
        "piece axis": _bind("i", N_("Change the piece's axis")),
        "harder": _bind("h", N_("Make it harder")),
        "try": _bind("y", N_("Play the design, and come back")),
        "save": _bind("ctrl+s", N_("Save as a file")),
        "studio": _bind("ctrl+n", N_("Open the studio")),
    },
    N_("View"): {
        "view panel": _bind("v", N_("Show or hide the tools for looking")),
        **{
            f"turn {way}": _bind(f"{letter} {way}", N_("Turn the view"))
            for letter, way in zip("wasd", ("up", "left", "down", "right"), strict=True)
        },
        **{
            f"pan {way}": _bind(f"shift+{letter}", N_("Pan"))
            for letter, way in zip("wasd", ("up", "left", "down", "right"), strict=True)
        },
        "zoom in": _bind("z pageup", N_("Zoom in")),
        "zoom out": _bind("shift+z pagedown", N_("Zoom out")),
        "reset view": _bind("home 0", N_("Reset the view")),
        "front": _bind("f", N_("Look from the front")),
        "side": _bind("l", N_("Look from the side")),
        "top": _bind("t", N_("Look from the top")),
    },
    N_("Looking inside"): {
        "alone": _bind("o", N_("The selected piece alone")),
        "glass": _bind("g", N_("See what holds the piece")),
        "grid": _bind("q", N_("Draw the unit cubes")),
        "explode": _bind("x", N_("Exploded view")),
        "cut": _bind("c", N_("Cut through the puzzle")),
        "less": _bind("j [", N_("Cut or explode less")),
        "more": _bind("k ]", N_("Cut or explode more")),
    },
    N_("Window"): {
        "help": _bind("f1 ?", N_("Rules and keys")),
        "settings": _bind("f2 ctrl+,", N_("Settings")),
        "focus": _bind("f6", N_("Reach the buttons with the arrow keys")),
        "full screen": _bind(_FULL_SCREEN_KEYS, N_("Full screen")),
        "quit": _bind("ctrl+q", N_("Quit")),
    },
}
BINDINGS = {command: binding for group in GROUPS.values() for command, binding in group.items()}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # How far right and down.

_NAMES = {
    "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "space": N_("Space"),
    ",": N_("Comma"),
    ".": N_("Full stop"),
    "-": "−",
}


def commands_for(key: str) -> list[str]:
    """Return the commands that `key` may mean, in the order in which they get to take it."""
    return [command for command, binding in BINDINGS.items() if key in binding.keys]


def key_name(key: str) -> str:
    """Return a key as the player would name it, such as "Ctrl+Z"."""
    if key == "+":
        return key
    return "+".join(_(_NAMES.get(part, part.capitalize())) for part in key.split("+"))


def shortcut(command: str) -> str:
    """Return the name of a command's first key, or "" if it has none."""
    return key_name(BINDINGS[command].keys[0]) if command in BINDINGS else ""


def with_key(label: str, command: str) -> str:
    """Return `label` with a command's key after it, for a button that comes and goes."""
    return f"{label} ({shortcut(command)})"


def tooltip(command: str) -> str:
    """Return what a command does and its key, or "" if it has none."""
    return f"{_(BINDINGS[command].meaning)}  ·  {shortcut(command)}" if command in BINDINGS else ""


def help_rows(group: str) -> list[tuple[str, str]]:
    """Return the rows of a group's help, as keys and a meaning. Commands with one meaning share a row."""
    by_meaning: dict[str, list[Binding]] = {}
    for binding in GROUPS[group].values():
        by_meaning.setdefault(binding.meaning, []).append(binding)
    return [(_list_keys(bindings), _(meaning)) for meaning, bindings in by_meaning.items()]


def _list_keys(bindings: list[Binding]) -> str:
    """Name every key of one command, or the first key of each of several."""
    keys = bindings[0].keys if len(bindings) == 1 else [binding.keys[0] for binding in bindings]
    names = [key_name(key) for key in keys]
    if len(names) > 4:
        return f"{names[0]} … {names[-1]}"
    if len(names) == 4:  # The modifier is named once, as in "Shift+W A S D".
        return " ".join([names[0], *(name.rpartition("+")[2] for name in names[1:])])
    return " / ".join(names)
