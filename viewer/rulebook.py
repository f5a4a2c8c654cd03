"""The rules page of the window and the terminal: each game's goal, an example and the common mistake."""

from burrwood.models.i18n import N_

RULEBOOK = {
    "interlock": (
        N_("Interlocking puzzles"),
        (
            N_("Goal"),
            N_(
                "Take the puzzle apart. Each piece slides along its own axis, and its offset says how far it "
                "has gone. You win when every offset is +10 or -10. In assembly, the pieces start at +10 and "
                "you bring them all home to 0."
            ),
        ),
        (
            N_("Moves"),
            N_(
                "A step is one unit. Extract slides a piece until it is out or meets wood; insert does the "
                "same toward 0. Pieces never turn. Sliding one piece one way counts as one move, however "
                "far, and par is the fewest moves that win."
            ),
        ),
        (
            N_("Example"),
            N_(
                "In the first puzzle, extract piece 1 toward +10. The offsets go from [0,0,0] to [10,0,0], "
                "and one piece is out. Undo puts it back."
            ),
        ),
        (
            N_("Common mistake"),
            N_(
                "Seeing free space and thinking that a piece can get there. The whole path must be free, "
                "and often another piece has to shift a little first."
            ),
        ),
    ),
    "free": (
        N_("Free moves"),
        (
            N_("Goal"),
            N_(
                "Take the puzzle apart until every piece is on its own. These are the rules of BurrTools "
                "files. In assembly, bring the pieces in from the table and slide them to their places."
            ),
        ),
        (
            N_("Moves"),
            N_(
                "One piece, or several together, slide along x, y or z. Pieces never turn. What can slide "
                "away for ever is set down on the table, and a group there is taken apart in its turn. "
                "The level is the fewest moves that free something."
            ),
        ),
        (
            N_("Example"),
            N_("2:x+ slides piece 2 one step toward +x. 1,3:z-- takes 1 and 3 down until a block, or away."),
        ),
        (
            N_("Common mistake"),
            N_(
                "Trying only one piece at a time. Often two or more must move as one: push one against "
                "the others, or pick them with Group."
            ),
        ),
    ),
    "peg": (
        N_("Peg solitaire"),
        (N_("Goal"), N_("Leave a single peg on the board. Any hole will do.")),
        (
            N_("Moves"),
            N_(
                "A peg jumps along a row or a column, over a neighbour, into the empty hole just beyond. "
                "The jumped peg is taken. Holes are named (column, row), from the left and from the top."
            ),
        ),
        (
            N_("Example"),
            N_("On the full board, (4,2) jumps over (4,3) into the centre, (4,4). That leaves 31 pegs."),
        ),
        (
            N_("Common mistake"),
            N_(
                "Jumping diagonally, or sliding to the next hole. Neither is allowed, however the view is "
                "turned. And running out of jumps with several pegs left is no win: undo and try again."
            ),
        ),
    ),
}
