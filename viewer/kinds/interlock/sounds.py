"""The sounds of interlocking pieces, which come when the picture shows their cause."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from burrwood.models.events import PiecesBlocked, PiecesSeated
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import FrameAdvanced, PositionShown, SoundMade
from burrwood.viewer.sound.sounds import Effect, Sound

_SECONDS_BETWEEN_SLIDES = 0.06  # A slide sound lasts three times as long, so they merge into one.
_LOUDEST_SPEED = 14.0  # In voxels a second.
_LEAST_SLIDE = 0.03  # In voxels.


class PieceSounds:
    """Emits a `SoundMade` as pieces rub, knock, click home and are laid down.

    The engine announces a block or a seating as soon as it has judged the move, long before the piece is
    seen to get there. So those sounds wait for the animation. `sizes` are the voxels of each piece.
    """

    def __init__(self, context: PlayContext, presenter: PiecePresenter, sizes: Sequence[int]) -> None:
        self._context = context
        self._presenter = presenter
        self._sizes = sizes
        self._announced: list[Sound] = []  # Their animation has not been queued yet.
        self._slid = 0.0  # The voxels since the last slide sound.
        self._seconds_since_slide = math.inf
        events = context.events
        events.listen(PiecesBlocked, self._on_blocked)
        events.listen(PiecesSeated, self._on_seated)
        events.listen(PositionShown, lambda _event: self._await_arrival())
        events.listen(FrameAdvanced, self._on_frame)

    def _on_blocked(self, event: PiecesBlocked) -> None:
        self._announced.append(Sound(Effect.KNOCK, self._size_of(event.block.movers)))

    def _on_seated(self, event: PiecesSeated) -> None:
        self._announced.append(Sound(Effect.CLICK, self._size_of(event.pieces)))

    def _await_arrival(self) -> None:
        for sound in self._announced:
            self._context.on_arrival(partial(self._emit, sound))
        self._announced.clear()

    def _on_frame(self, frame: FrameAdvanced) -> None:
        self._seconds_since_slide += frame.seconds
        if frame.before is not frame.after:
            if rubbing := self._presenter.rubbing(frame.before, frame.after):
                self._on_rubbing(rubbing)
            if landed := self._presenter.landed(frame.before, frame.after):
                self._emit(Sound(Effect.SET_DOWN, self._size_of(landed) / len(landed)))
        self._await_arrival()

    def _on_rubbing(self, distances: dict[int, float]) -> None:
        """Make a slide sound at intervals, louder the faster the pieces go."""
        self._slid += max(distances.values())
        if self._slid < _LEAST_SLIDE:
            return
        if self._seconds_since_slide >= _SECONDS_BETWEEN_SLIDES:
            speed = self._slid / min(self._seconds_since_slide, 2 * _SECONDS_BETWEEN_SLIDES)
            strength = math.sqrt(min(speed / _LOUDEST_SPEED, 1))
            self._emit(Sound(Effect.SLIDE, self._size_of(distances), strength))
            self._slid = 0.0
            self._seconds_since_slide = 0.0

    def _size_of(self, pieces: Iterable[int]) -> int:
        return sum(self._sizes[piece - 1] for piece in pieces)

    def _emit(self, sound: Sound) -> None:
        self._context.events.emit(SoundMade(sound))
