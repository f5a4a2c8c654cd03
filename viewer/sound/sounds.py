"""Descriptions of the sounds that the game can ask for."""

from enum import Enum, auto
from typing import NamedTuple

USUAL_SIZE = 16
"""The voxels in a piece of middling size, such as a bar of a six-piece burr."""


class Effect(Enum):
    """What a sound is the sound of."""

    SLIDE = auto()  # A short stretch of wood rubbing on wood. A long slide is several, overlapping.
    KNOCK = auto()  # A piece meets another.
    CLICK = auto()  # A piece reaches its place.
    SET_DOWN = auto()  # A piece is laid on the table.
    PEG = auto()  # A peg drops into a hole.
    PEG_TAKEN = auto()  # A taken peg rolls into the groove.
    NOTE = auto()  # One star of a win arrives.
    CHORD = auto()  # The last star of a win arrives.


class Sound(NamedTuple):
    """One sound to be played now."""

    effect: Effect
    size: float = USUAL_SIZE
    """The voxels of wood that make it. Larger pieces sound lower and ring longer."""

    strength: float = 1.0
    """Its amplitude, from 0 to 1."""

    note: int = 0
    """For `Effect.NOTE`, which note of the chord it is, counting from the lowest."""
