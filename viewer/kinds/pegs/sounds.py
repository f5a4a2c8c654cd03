"""The sounds of peg solitaire, which come as the pegs are seen to land."""

import numpy as np

from burrwood.models.events import EventEmitter
from burrwood.models.geometry.motion.pegs import HEIGHT, ROLE, WINNER
from burrwood.models.geometry.pegs import GROOVE_DEPTH
from burrwood.viewer.play.events import FrameAdvanced, SoundMade
from burrwood.viewer.sound.sounds import Effect, Sound


def add_peg_sounds(events: EventEmitter) -> None:
    """From now on, emit a `SoundMade` whenever a frame brings a peg down into a hole or into the groove."""

    def listen(frame: FrameAdvanced) -> None:
        before, after = frame.before, frame.after
        # The wave that follows a win would drown its chord.
        if before is after or before.shape != after.shape or (before[:, ROLE] == WINNER).any():
            return
        has_moved = ~np.isclose(before[:, :ROLE], after[:, :ROLE]).all(axis=1)
        for effect, resting_height in ((Effect.PEG, 0), (Effect.PEG_TAKEN, -GROOVE_DEPTH)):
            if np.isclose(after[has_moved, HEIGHT], resting_height).any():
                events.emit(SoundMade(Sound(effect)))

    events.listen(FrameAdvanced, listen)
