"""The campaign, as plain data. Each puzzle is the file puzzles/ID.toml, and a test proves its figures."""

from typing import NamedTuple

from burrwood.models.language import later


class Entry(NamedTuple):
    id: str
    idea: str  # goes through `_` when it is shown, as does a chapter's title
    level: int
    par: int
    grade: int  # an index of workshop.orders.DIFFICULTIES


class Chapter(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


CHAPTERS = (
    Chapter(
        later("Apprentice"),
        (
            Entry("acorn", later("One nudge is all that keeps it shut."), 2, 4, 0),
            Entry("heavy-door", later("At first, only the largest piece will budge."), 3, 6, 0),
            Entry("firewood", later("The largest piece is the first to leave."), 4, 7, 0),
            Entry("pine-cone", later("Each piece moves just once, and then one is free."), 5, 8, 0),
            Entry("cabin-for-two", later("Two pieces do the work while the third waits."), 6, 12, 0),
            Entry("red-herring", later("One piece slides a long way, yet another leaves first."), 7, 11, 0),
        ),
    ),
    Chapter(
        later("Carpenter"),
        (
            Entry("sleeper", later("The first piece to leave has not stirred until then."), 7, 13, 1),
            Entry("tiptoe", later("It unlocks by single steps alone."), 9, 17, 1),
            Entry("nobody-home", later("By the time one piece can leave, none is in its place."), 10, 17, 1),
            Entry("drawbridge", later("One piece waits until the last moment to open the gate."), 13, 19, 1),
            Entry("mousehole", later("Only the smallest piece can start things off."), 15, 20, 1),
            Entry("run-up", later("The first piece to leave sets off the wrong way."), 16, 21, 1),
        ),
    ),
    Chapter(
        later("Joiner"),
        (
            Entry(
                "boomerang", later("The piece that moves first is home again before any leaves."), 17, 24, 2
            ),
            Entry("doorman", later("One piece makes the first move, then holds the door."), 17, 23, 2),
            Entry("carousel", later("Four pieces take their turns in the same order, twice."), 18, 24, 2),
            Entry("avalanche", later("Once one piece is out, the rest slide straight off."), 19, 24, 2),
            Entry("three-doors", later("Three different pieces offer a first move."), 20, 26, 2),
            Entry("spiral-stair", later("The first three moves go along three different axes."), 21, 26, 2),
        ),
    ),
    Chapter(
        later("Cabinetmaker"),
        (
            Entry("square-one", later("Well along the way, it looks almost untouched again."), 21, 28, 3),
            Entry("bedrock", later("Just one piece stays still until the first is out."), 22, 33, 3),
            Entry("stowaway", later("All that shifting is to let the smallest piece out."), 23, 28, 3),
            Entry("all-hands", later("All seven pieces move before the first one leaves."), 23, 30, 3),
            Entry("looking-glass", later("Some pieces move in one order, then in the reverse."), 25, 35, 3),
            Entry(
                "escape-artist", later("One piece wriggles through many moves to be first out."), 26, 31, 3
            ),
        ),
    ),
    Chapter(
        later("Master"),
        (
            Entry(
                "night-watch",
                later("One piece keeps still for twenty moves, then plays its part."),
                27,
                35,
                4,
            ),
            Entry("tides", later("One piece swings well out to both sides of home."), 30, 39, 4),
            Entry("onion", later("Get one piece out, and there is a second lock beneath."), 30, 45, 4),
            Entry(
                "long-goodbye", later("The first piece to move is first out, thirty moves later."), 31, 47, 4
            ),
            Entry("pharaoh", later("The piece that moves first leaves last."), 33, 41, 4),
            Entry("loom", later("One piece shuttles to and fro, again and again."), 36, 48, 4),
        ),
    ),
)
ENTRIES = {entry.id: entry for chapter in CHAPTERS for entry in chapter.entries}
IDS = tuple(ENTRIES)
