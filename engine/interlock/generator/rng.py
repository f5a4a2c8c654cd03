"""Random numbers that are the same on every machine and in every version of Python."""

from typing import TypeVar

_Item = TypeVar("_Item")


class SplitMix64:
    """The SplitMix64 generator of Steele, Lea and Flood: a counter whose value is scrambled at each draw."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit` - 1."""
        self._state = (self._state + 0x9E3779B97F4A7C15) % 2**64
        mixed = self._state
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB % 2**64
        return (mixed ^ (mixed >> 31)) % limit

    def take(self, items: list[_Item]) -> _Item:
        """Remove a random item from the list and return it."""
        return items.pop(self.below(len(items)))
