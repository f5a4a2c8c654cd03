"""The rules page of the window and the terminal: each game's goal, an example and the common mistake."""

from burrwood.models.language import later

RULEBOOK = {
    "interlock": (
        later("Interlocking puzzles"),
        (
            later("Goal"),
            later(
                "Take the puzzle apart. Each piece slides along its own axis, and its offset says how far it "
                "has gone. You win when every offset is +10 or -10. In assembly, the pieces start at +10 and "
                "you bring them all home to 0."
            ),
        ),
        (
            later("Moves"),
            later(
                "A step is one unit. Extract slides a piece until it is out or meets wood; insert does the "
                "same toward 0. Pieces never turn. Sliding one piece one way counts as one move, however "
                "far, and par is the fewest moves that win."
            ),
        ),
        (
            later("Example"),
            later(
                "In the first puzzle, extract piece 1 toward +10. The offsets go from [0,0,0] to [10,0,0], "
                "and one piece is out. Undo puts it back."
            ),
        ),
        (
            later("Common mistake"),
            later(
                "Seeing free space and thinking that a piece can get there. The whole path must be free, "
                "and often another piece has to shift a little first."
            ),
        ),
    ),
    "peg": (
        later("Peg solitaire"),
        (later("Goal"), later("Leave a single peg on the board. Any hole will do.")),
        (
            later("Moves"),
            later(
                "A peg jumps along a row or a column, over a neighbour, into the empty hole just beyond. "
                "The jumped peg is taken. Holes are named (column, row), from the left and from the top."
            ),
        ),
        (
            later("Example"),
            later("On the full board, (4,2) jumps over (4,3) into the centre, (4,4). That leaves 31 pegs."),
        ),
        (
            later("Common mistake"),
            later(
                "Jumping diagonally, or sliding to the next hole. Neither is allowed, however the view is "
                "turned. And running out of jumps with several pegs left is no win: undo and try again."
            ),
        ),
    ),
}
