"""Playing jumps and chains that were copied from a book or another program."""

from itertools import takewhile

from burrwood.engine import BadMove, Game
from burrwood.engine.pegs.moves import Chain, Jump, split_moves
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext

_MAX_LENGTH = 20_000


def play_pasted(context: PlayContext, rules: PegSolitaire, pasted: str) -> None:
    """Play the moves in a text, from the start of the game if more of them fit there.

    The player is told of the first move that cannot be read or is refused.
    """
    try:
        moves = [rules.parse(text) for text in split_moves(pasted[:_MAX_LENGTH])]
    except BadMove as error:
        context.say(context.messages.bad_move(error))
        return
    if not moves:
        example = "4-1, 6-4" if rules.numbered else "d2-d4, f3-d3"
        context.say(_("Copy some moves first, such as {moves}.", moves=example))
        return
    playable = _playable(rules.with_start(context.game.state), moves)
    from_start = _playable(rules, moves)
    if len(from_start) > len(playable):
        context.restart()
        playable = from_start
    for move in playable:
        for jump in move.parts if isinstance(move, Chain) else [move]:
            context.act(jump)
    if len(playable) < len(moves):
        refused = moves[len(playable)]
        obstacle = Game(rules.with_start(context.game.state)).play(refused).obstacle
        context.say(f"{_('{move}: refused.', move=refused)} {context.messages.obstacle(obstacle)}")


def _playable(rules: PegSolitaire, moves: list[Jump | Chain]) -> list[Jump | Chain]:
    """Return the moves before the first one that is refused, in a game from the start of `rules`."""
    game = Game(rules)
    return list(takewhile(game.play, moves))
