"""The peg campaign, as plain data. Each problem is the file puzzles/ID.toml, and a test proves it.

A *purge* is a short sequence of jumps that clears a block of pegs and leaves all else as it was. It
borrows one peg beside the block, the helper, which ends where it began.
"""

from typing import NamedTuple

from burrwood.models.i18n import N_


class PegProblem(NamedTuple):
    """One problem of the campaign."""

    id: str

    idea: str
    """What it teaches, in a sentence. It is translated when it is shown, as a chapter's title is."""

    grade: int
    """How hard it is, as an index of `DIFFICULTIES`."""


class Chapter(NamedTuple):
    """Six problems on one theme, the easiest first."""

    title: str
    entries: tuple[PegProblem, ...]


CHAPTERS = (
    Chapter(
        N_("First jumps"),
        (
            PegProblem("peg-two-jumps", N_("The first jump must land beside the other peg."), 0),
            PegProblem("peg-long-run", N_("A peg that can jump again stays in your hand."), 0),
            PegProblem("peg-six-ways", N_("On a triangle, pegs jump in six directions."), 0),
            PegProblem("peg-meeting", N_("Bring the far pegs together before they are stranded."), 0),
            PegProblem("peg-homecoming", N_("The last peg must end in the golden ring."), 0),
            PegProblem("peg-twins", N_("Leave two pegs, one in each golden ring."), 0),
        ),
    ),
    Chapter(
        N_("Purges"),
        (
            PegProblem("peg-three-purge", N_("One peg jumps out and back, and a line of three is gone."), 0),
            PegProblem("peg-l-purge", N_("Jump out, feed the L along its arms, and jump back."), 1),
            PegProblem("peg-six-purge", N_("A block of two by three goes, and its helper stays."), 1),
            PegProblem("peg-two-threes", N_("One helper clears two lines of three in turn."), 1),
            PegProblem("peg-six-and-three", N_("Find the block and the line, and clear one at a time."), 1),
            PegProblem("peg-six-and-l", N_("Two purges clear two arms of the board."), 2),
        ),
    ),
    Chapter(
        N_("Pictures to clear"),
        (
            PegProblem("peg-mallet", N_("Do not leave the end of the handle behind."), 2),
            PegProblem("peg-mushroom", N_("Few pegs, and few ways to win."), 2),
            PegProblem("peg-sailing-boat", N_("Bring in the bow, the stern and the masthead."), 2),
            PegProblem("peg-heart", N_("Jump outward to make room, and then come back in."), 2),
            PegProblem("peg-rocket", N_("Pegs in corners cannot be taken: they must jump out."), 3),
            PegProblem("peg-teapot", N_("Plan for the spout and the handle first."), 3),
        ),
    ),
    Chapter(
        N_("Patterns to leave"),
        (
            PegProblem("peg-five-spots", N_("Carve the face of a die out of the block."), 3),
            PegProblem("peg-smile", N_("A ringed peg may move, if another takes its place."), 3),
            PegProblem("peg-gull", N_("Clear the corners below, and keep the wings."), 3),
            PegProblem("peg-ladle", N_("Two of the rings are empty, and far apart."), 4),
            PegProblem("peg-staircase", N_("Clear both sides and leave the steps standing."), 4),
            PegProblem("peg-central", N_("End in the centre. Threes, sixes and an L will do it."), 4),
        ),
    ),
)
ENTRIES = {entry.id: entry for chapter in CHAPTERS for entry in chapter.entries}
IDS = tuple(ENTRIES)
