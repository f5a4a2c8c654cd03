"""The problems that one file or id holds, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.puzzle import NamedProblem

if TYPE_CHECKING:  # It is slow to load, and a program may ask only whether it was given a problem.
    from burrwood.engine.interlock.assemblies.problem import Assembly


class ProblemSet(ABC):
    """One or more problems, numbered from 1."""

    id: str
    """The id that `load` takes for the first problem."""

    label: str
    """What an error message calls it: the path as it was given, or the id."""

    title: str
    """The name of a puzzle whose problem has none of its own."""

    names: Sequence[str]
    """The name of each problem, which is empty where the designer gave none."""

    @abstractmethod
    def read(self, number: int) -> NamedProblem:
        """Return one problem. Raises `PuzzleError` if it is faulty, which spoils no other."""

    def stored_assemblies(self, number: int) -> "Iterable[Assembly] | None":
        """Return the assemblies that are stored with a problem, or None if the format stores none."""
        return None

    def read_all(self, notices: list[str]) -> dict[int, NamedProblem]:
        """Return every sound problem by its number, and add a line to `notices` for each that is faulty.

        Raises `PuzzleError` if all are faulty.
        """
        sources = {}
        faults = []
        for number in self.numbers(None):
            try:
                sources[number] = self.read(number)
            except PuzzleError as error:
                faults.append(str(error))
        if not sources:
            raise PuzzleError(faults[0])
        notices += [_("A faulty problem is left out: {cause}", cause=fault) for fault in faults]
        return sources

    def numbers(self, chosen: int | None) -> list[int]:
        """Return the chosen problem's number, or else all. Raises `PuzzleError` if there is no such one."""
        count = len(self.names)
        if chosen is None:
            return list(range(1, count + 1))
        if not 1 <= chosen <= count:
            raise self.error(
                _("there is no problem {number}; the last is {count}", number=chosen, count=count)
            )
        return [chosen]

    def error(self, cause: str, number: int | None = None) -> PuzzleError:
        """Return an error for the caller to raise, which names the problem if there are several."""
        if number is None or len(self.names) == 1:
            return PuzzleError(f"{self.label}: {cause}")
        return PuzzleError(
            _("{path}, problem {number}: {cause}", path=self.label, number=number, cause=cause)
        )

    @contextmanager
    def refusing_too_large(self, number: int) -> Iterator[None]:
        """Turn the engine's `TooLarge` into a `PuzzleError` about a problem."""
        from burrwood.engine.interlock.assemblies.problem import TooLarge

        try:
            yield
        except TooLarge:
            raise self.error(_("the pieces fit in too many places to search"), number) from None


class ProblemList(ProblemSet):
    """Problems that are already in memory. Without a `title`, the first one's name serves."""

    def __init__(
        self, sources: Sequence[NamedProblem], title: str = "", puzzle_id: str = "", label: str = ""
    ) -> None:
        self.sources = sources
        self.id = puzzle_id
        self.title = title or sources[0].name
        self.label = label or puzzle_id or self.title
        self.names = [source.name for source in sources]

    def __repr__(self) -> str:
        return f"<problem {self.title!r}>"

    def read(self, number: int) -> NamedProblem:
        """Return one problem."""
        return self.sources[number - 1]


class SingleProblem(ProblemList):
    """A set of one problem that is already in memory."""

    def __init__(self, source: NamedProblem, puzzle_id: str = "") -> None:
        super().__init__([source], puzzle_id=puzzle_id)
