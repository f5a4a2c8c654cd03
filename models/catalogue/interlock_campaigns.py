"""The campaigns of interlocking puzzles, as plain data.

`CHAPTERS` is played on fixed axes, `IN_THE_HAND` under free moves and `TURNING` under turning rules.
Each puzzle is the file puzzles/ID.toml, and a test proves its figures.
Titles and ideas are translated when they are shown.
"""

from typing import NamedTuple

from burrwood.models.i18n import N_


class CampaignPuzzle(NamedTuple):
    """One puzzle of a campaign, with the figures that the solver finds for it."""

    id: str
    idea: str  # a sentence on what sets it apart
    level: int
    par: int
    grade: int  # an index of generation.orders.DIFFICULTIES


class Chapter(NamedTuple):
    """Some puzzles of a campaign, in the order in which they are offered."""

    title: str
    entries: tuple[CampaignPuzzle, ...]


CHAPTERS = (
    Chapter(
        N_("Apprentice"),
        (
            CampaignPuzzle("acorn", N_("One nudge is all that keeps it shut."), 2, 4, 0),
            CampaignPuzzle("heavy-door", N_("At first, only the largest piece will budge."), 3, 6, 0),
            CampaignPuzzle("firewood", N_("The largest piece is the first to leave."), 4, 7, 0),
            CampaignPuzzle("pine-cone", N_("Each piece moves just once, and then one is free."), 5, 8, 0),
            CampaignPuzzle("cabin-for-two", N_("Two pieces do the work while the third waits."), 6, 12, 0),
            CampaignPuzzle(
                "red-herring", N_("One piece slides a long way, yet another leaves first."), 7, 11, 0
            ),
        ),
    ),
    Chapter(
        N_("Carpenter"),
        (
            CampaignPuzzle("sleeper", N_("The first piece to leave has not stirred until then."), 7, 13, 1),
            CampaignPuzzle("tiptoe", N_("It unlocks by single steps alone."), 9, 17, 1),
            CampaignPuzzle(
                "nobody-home", N_("By the time one piece can leave, none is in its place."), 10, 17, 1
            ),
            CampaignPuzzle(
                "drawbridge", N_("One piece waits until the last moment to open the gate."), 13, 19, 1
            ),
            CampaignPuzzle("mousehole", N_("Only the smallest piece can start things off."), 15, 20, 1),
            CampaignPuzzle("run-up", N_("The first piece to leave sets off the wrong way."), 16, 21, 1),
        ),
    ),
    Chapter(
        N_("Joiner"),
        (
            CampaignPuzzle(
                "boomerang", N_("The piece that moves first is home again before any leaves."), 17, 24, 2
            ),
            CampaignPuzzle("doorman", N_("One piece makes the first move, then holds the door."), 17, 23, 2),
            CampaignPuzzle(
                "carousel", N_("Four pieces take their turns in the same order, twice."), 18, 24, 2
            ),
            CampaignPuzzle("avalanche", N_("Once one piece is out, the rest slide straight off."), 19, 24, 2),
            CampaignPuzzle("three-doors", N_("Three different pieces offer a first move."), 20, 26, 2),
            CampaignPuzzle(
                "spiral-stair", N_("The first three moves go along three different axes."), 21, 26, 2
            ),
        ),
    ),
    Chapter(
        N_("Cabinetmaker"),
        (
            CampaignPuzzle(
                "square-one", N_("Well along the way, it looks almost untouched again."), 21, 28, 3
            ),
            CampaignPuzzle("bedrock", N_("Just one piece stays still until the first is out."), 22, 33, 3),
            CampaignPuzzle("stowaway", N_("All that shifting is to let the smallest piece out."), 23, 28, 3),
            CampaignPuzzle("all-hands", N_("All seven pieces move before the first one leaves."), 23, 30, 3),
            CampaignPuzzle(
                "looking-glass", N_("Some pieces move in one order, then in the reverse."), 25, 35, 3
            ),
            CampaignPuzzle(
                "escape-artist", N_("One piece wriggles through many moves to be first out."), 26, 31, 3
            ),
        ),
    ),
    Chapter(
        N_("Master"),
        (
            CampaignPuzzle(
                "night-watch",
                N_("One piece keeps still for twenty moves, then plays its part."),
                27,
                35,
                4,
            ),
            CampaignPuzzle("tides", N_("One piece swings well out to both sides of home."), 30, 39, 4),
            CampaignPuzzle("onion", N_("Get one piece out, and there is a second lock beneath."), 30, 45, 4),
            CampaignPuzzle(
                "long-goodbye", N_("The first piece to move is first out, thirty moves later."), 31, 47, 4
            ),
            CampaignPuzzle("pharaoh", N_("The piece that moves first leaves last."), 33, 41, 4),
            CampaignPuzzle("loom", N_("One piece shuttles to and fro, again and again."), 36, 48, 4),
        ),
    ),
)
ENTRIES = {entry.id: entry for chapter in CHAPTERS for entry in chapter.entries}
IDS = tuple(ENTRIES)

HAND_TITLE = N_("In the hand")
IN_THE_HAND = (
    Chapter(
        N_("First Grip"),
        (
            CampaignPuzzle(
                "hand-side-step", N_("One piece steps aside, turns a corner and is out."), 2, 4, 0
            ),
            CampaignPuzzle(
                "hand-relay", N_("Three pieces take one turn each, along three different axes."), 3, 5, 0
            ),
            CampaignPuzzle(
                "hand-half-and-half", N_("No stick can start alone: three must slide together."), 3, 7, 0
            ),
            CampaignPuzzle(
                "hand-parasol", N_("The stalk drops, and then part of the cap follows it down."), 4, 5, 0
            ),
            CampaignPuzzle(
                "hand-heartbeat", N_("The beat goes once round the pieces, and the first is free."), 5, 7, 0
            ),
            CampaignPuzzle(
                "hand-duckling", N_("Two pieces set off as one, and turn a corner together."), 7, 9, 0
            ),
        ),
    ),
    Chapter(
        N_("Sleight of Hand"),
        (
            CampaignPuzzle(
                "hand-wallflower", N_("The stick that leaves first takes no part until then."), 7, 11, 0
            ),
            CampaignPuzzle("hand-latecomer", N_("The last piece to stir is the first to leave."), 9, 14, 1),
            CampaignPuzzle(
                "hand-shell-game", N_("The first to leave are two pieces, arm in arm."), 10, 13, 0
            ),
            CampaignPuzzle(
                "hand-garden-path", N_("One piece zigzags through six moves in a row."), 12, 14, 1
            ),
            CampaignPuzzle(
                "hand-quadrille", N_("The pieces move in pairs, and keep changing partners."), 14, 17, 1
            ),
            CampaignPuzzle(
                "hand-long-memory", N_("Two pieces keep parting, and moving as one again."), 16, 24, 2
            ),
        ),
    ),
    Chapter(
        N_("Old Hand"),
        (
            CampaignPuzzle(
                "hand-keep", N_("One piece stands firm while the other four work round it."), 19, 22, 2
            ),
            CampaignPuzzle("hand-switchback", N_("One piece winds through five bends in a row."), 22, 27, 3),
            CampaignPuzzle(
                "hand-lumberjack", N_("One piece saws to and fro, two units at a stroke."), 24, 28, 3
            ),
            CampaignPuzzle("hand-busybody", N_("One piece has a part in half of all the moves."), 27, 31, 3),
            CampaignPuzzle("hand-troika", N_("Again and again, three pieces must move as one."), 31, 37, 4),
            CampaignPuzzle(
                "hand-mainspring", N_("It unwinds by single steps: only one move goes farther."), 38, 43, 4
            ),
        ),
    ),
)
HAND_ENTRIES = {entry.id: entry for chapter in IN_THE_HAND for entry in chapter.entries}
HAND_IDS = tuple(HAND_ENTRIES)

RETIRED = {
    "hand-parasol": CampaignPuzzle(
        "hand-toadstool", N_("Pull the stalk down, and the largest piece can work loose."), 4, 5, 0
    ),
    "hand-latecomer": CampaignPuzzle(
        "hand-piggyback", N_("One piece rides along with another, then hops off."), 9, 12, 0
    ),
    "hand-shell-game": CampaignPuzzle(
        "hand-slow-and-steady", N_("With the first piece out, you are only halfway there."), 10, 20, 1
    ),
    "hand-quadrille": CampaignPuzzle(
        "hand-square-dance", N_("The pieces move in pairs, and keep changing partners."), 14, 18, 2
    ),
    "hand-long-memory": CampaignPuzzle(
        "hand-two-by-two", N_("The first to leave are two pieces, still locked together."), 16, 22, 2
    ),
    "hand-switchback": CampaignPuzzle(
        "hand-four-winds", N_("Four different moves are open at the start."), 22, 28, 3
    ),
    "hand-busybody": CampaignPuzzle(
        "hand-waiting-room",
        N_("The piece that moves first then waits twenty-five moves to leave."),
        27,
        32,
        3,
    ),
    "hand-troika": CampaignPuzzle(
        "hand-three-of-a-kind", N_("Again and again, three pieces must move as one."), 31, 38, 4
    ),
    "hand-mainspring": CampaignPuzzle(
        "hand-clockwork", N_("Every piece moves at least three times before one is free."), 38, 44, 4
    ),
}
"""By the id of each replacement, the puzzle that left In the hand because a turn cuts it short."""

TURNING = (
    Chapter(
        N_("A Turn of the Wrist"),
        (
            CampaignPuzzle("turn-first-twist", N_("No slide will do: one quarter turn opens it."), 2, 2, 0),
            CampaignPuzzle(
                "turn-elbow-room", N_("A piece must step aside before it has room to turn."), 3, 4, 0
            ),
            CampaignPuzzle(
                "turn-bayonet", N_("The turn comes first, and only opens a winding way out."), 4, 4, 0
            ),
            CampaignPuzzle("turn-turnkey", N_("One piece turns so that another can leave."), 5, 6, 0),
        ),
    ),
    Chapter(
        N_("Twists and Turns"),
        (
            CampaignPuzzle("turn-walnut", N_("The turn is the very last thing before it cracks."), 6, 10, 0),
            CampaignPuzzle(
                "turn-hitch-hiker", N_("A piece rides with another to the place where it can turn."), 6, 8, 0
            ),
            CampaignPuzzle("turn-taking-turns", N_("Two pieces turn, each about another axis."), 7, 9, 0),
            CampaignPuzzle(
                "turn-rabbit-hole", N_("Beyond the turn, the burrow goes on for five more moves."), 8, 8, 0
            ),
        ),
    ),
    Chapter(
        N_("Full Circle"),
        (
            CampaignPuzzle(
                "turn-there-and-back", N_("The first piece to turn must turn back before the end."), 9, 13, 0
            ),
            CampaignPuzzle("turn-halfway-house", N_("Its only turn is hidden halfway along."), 10, 13, 1),
            CampaignPuzzle(
                "turn-tumbler", N_("One piece tumbles five times, about all three axes."), 14, 14, 1
            ),
            CampaignPuzzle(
                "turn-weathervane", N_("One piece swings to and fro on the same pivot."), 14, 20, 2
            ),
        ),
    ),
)
TURNING_ENTRIES = {entry.id: entry for chapter in TURNING for entry in chapter.entries}

ALL_ENTRIES = ENTRIES | HAND_ENTRIES | TURNING_ENTRIES | {entry.id: entry for entry in RETIRED.values()}
