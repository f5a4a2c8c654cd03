"""`generate`, which designs a puzzle for Python programs and for the command of the same name."""

import operator
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import SupportsIndex

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.engine.search import Budget
from burrwood.models.api import destination
from burrwood.models.errors import PuzzleError
from burrwood.models.files import user_path
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.orders import DIFFICULTIES, FIXED, Order, fresh_seed
from burrwood.models.i18n import _
from burrwood.models.kinds.interlock.hand_level import hand_level
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import Puzzle

_USUAL_GRADE = 1


class NoPuzzleFound(PuzzleError):
    """The time ran out before the designer had any puzzle. `seed` is the one that it was using."""

    def __init__(self, seed: int) -> None:
        super().__init__(_("no puzzle was found in time; try more --seconds, fewer pieces or a fuller shape"))
        self.seed = seed


@dataclass(frozen=True, kw_only=True)
class GeneratedPuzzle(Puzzle):
    """A new puzzle. Its attributes include the keys of `burrwood generate --json`.

    The one exception is `rules`, which on any puzzle is the engine's rules. Their name is `order.rules`.
    """

    order: Order
    """What was asked for, with the seed that was used."""

    file: str | None
    """The file that it was written to, if any."""

    level: int
    """The fewest moves that take a first piece out or, under free moves, that split the puzzle."""

    par: int | None
    """The fewest moves that win. Under free moves it is None if that was not proved."""

    difficulty: str
    """Its grade, from "gentle" to "fiendish"."""

    score: int
    """The measure of difficulty that decides the grade."""

    reached: bool
    """Whether it has the level or difficulty that was asked for. If not, it is the nearest found in time."""

    code: str | None
    """The code that makes it again on any machine, if there is one."""

    hand_level: int | None
    """Its level under turning rules with no play, or None if time did not settle that."""

    is_coarse: bool
    """Whether it is made from a model that lost much of its form to the small grid of fixed axes."""

    left_out: tuple[str, ...]
    """The number, name and size of each other object in the model's file, such as "2: lid (40 × 40 × 5)"."""

    size_notice: str
    """For a model, a sentence that says how large its print is and in how many parts."""

    @property
    def shape(self) -> str:
        """The name of its shape, or the path of the mesh."""
        return self.order.shape

    @property
    def pieces(self) -> int:
        """How many pieces it has."""
        return self.order.pieces

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self.order.seed

    @property
    def solutions(self) -> int | None:
        """1, which is proved, except under fixed axes. There they are not counted, and it is None."""
        return 1 if self.order.rules != FIXED else None

    def as_json(self) -> dict[str, object]:
        """Return what `burrwood generate --json` prints."""
        keys = "file", "shape", "pieces", "seed", "level", "par", "difficulty", "score", "reached", "code"
        data = {key: getattr(self, key) for key in keys} | {"rules": self.order.rules}
        if self.solutions is not None:
            data["solutions"] = self.solutions
        if self.order.shape not in SHAPES:
            data["left_out"] = list(self.left_out)
        return data | {"hand_level": self.hand_level}


def generate(
    shape: str | os.PathLike[str] | None = None,
    pieces: int | None = None,
    *,
    rules: str | None = None,
    level: int | None = None,
    difficulty: str | None = None,
    seconds: float | None = None,
    holes: int | None = None,
    voxels: int | None = None,
    up: str | None = None,
    object: int | str | None = None,
    seed: int | None = None,
    code: str | None = None,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    on_progress: Callable[[Budget], None] | None = None,
) -> GeneratedPuzzle:
    """Design and prove a new interlocking puzzle. The arguments are the options of `burrwood generate`.

    Give a `shape` and a number of `pieces`, or else a `code`. `rules` is "fixed", "free" or "turning". Ask
    for a `level` or a `difficulty`, or with `seconds` alone for the highest level; with none of them the
    difficulty is "easy". The puzzle is written to a file only if `output` names one. `on_progress` is
    called often with the search's budget, whose progress is `Compiling` or the `LevelReached`.

    Raises `PuzzleError` for a bad argument, and its subclass `NoPuzzleFound` if time ran out too soon.

    >>> puzzle = generate(shape="cube5", pieces=4, rules="free", level=8, seed=1)
    >>> puzzle.level, puzzle.solutions
    (8, 1)
    """
    if seconds is not None and not seconds > 0:
        raise PuzzleError(_("the time must be more than 0 seconds"))
    if code is not None:
        held_by_a_code = shape, pieces, level, difficulty, seed, rules, holes, voxels, up, object
        if any(each is not None for each in held_by_a_code):
            raise PuzzleError(_("a code holds the shape, pieces, seed and level; give none of them with it"))
        order = Order.from_code(code)
    elif not isinstance(shape, str | os.PathLike | None):
        cause = _(
            "shape takes the path of a 3D model or one of {known}. To redesign a puzzle, use make_harder",
            known=", ".join(SHAPES),
        )
        raise PuzzleError(cause)
    elif shape is None or pieces is None:
        raise PuzzleError(_("give a shape and a number of pieces, or else a code"))
    else:
        grade = None if difficulty is None else _grade(str(difficulty))
        if difficulty is None and level is None and seconds is None:
            grade = _USUAL_GRADE
        order = Order(
            shape=_shape_name(os.fspath(shape)),
            pieces=_whole_number("pieces", pieces),
            seed=fresh_seed() if seed is None else _whole_number("seed", seed),
            level=None if level is None else _whole_number("level", level),
            difficulty=grade,
            rules=FIXED if rules is None else tidy(str(rules)),
            holes=None if holes is None else _whole_number("holes", holes),
            voxels=None if voxels is None else _whole_number("voxels", voxels),
            up=None if up is None else tidy(str(up)),
            object=None if object is None else _object_choice(object),
        )
    path = None if output is None else user_path(os.fspath(output))
    if path:
        _check_target(path, force)

    budget = Budget(
        seconds or (limits.PATIENT_DESIGN_SECONDS if code else limits.DESIGN_SECONDS), on_progress
    )
    puzzle = _design(order, budget)
    if not path:
        return puzzle
    destination.write(path, puzzle_text(puzzle).encode(), force)
    return replace(puzzle, id=os.path.realpath(path), file=str(path))


def _design(order: Order, budget: Budget) -> GeneratedPuzzle:
    from burrwood.models.generation.make import make  # It is slow to load.

    made = make(order, budget)
    if made is None:
        raise NoPuzzleFound(order.seed)
    rules = made.puzzle.rules
    pieces = kind_of(rules).pieces(rules)
    return GeneratedPuzzle(
        made.puzzle.id,
        made.puzzle.kind,
        made.puzzle.name,
        rules,
        order=order,
        file=None,
        level=made.level,
        par=made.par,
        difficulty=DIFFICULTIES[made.difficulty.grade].lower(),
        score=made.difficulty.score,
        reached=made.reached,
        code=made.code,
        is_coarse=made.is_coarse,
        left_out=made.left_out,
        size_notice=made.size_notice,
        hand_level=hand_level(pieces.shapes) if pieces else None,
    )


def _shape_name(given: str) -> str:
    """Return the name of a built-in shape however it was typed, or else the path of a mesh."""
    return tidy(given) if tidy(given) in SHAPES else os.path.expanduser(given)  # noqa: PTH111


def _grade(name: str) -> int:
    """Return the grade named in English or the player's language. `Order` refuses the -1 of any other."""
    grades = {tidy(word): grade for grade, title in enumerate(DIFFICULTIES) for word in (title, _(title))}
    return grades.get(tidy(name), -1)


def _object_choice(given: int | str) -> int | str:
    """Return the number of an object, given as one or typed, or else the word. `Order` refuses most words."""
    word = tidy(str(given))
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else word


def _whole_number(name: str, value: SupportsIndex) -> int:
    """Return a plain int for any kind of integer, such as numpy's. Raises `PuzzleError` for anything else."""
    try:
        return operator.index(value)
    except TypeError:
        raise PuzzleError(_('"{name}" must be a whole number', name=name)) from None


def _check_target(path: Path, force: bool) -> None:
    """Raise `PuzzleError` if the file could not be written, which is better known before a long search."""
    if path.suffix.lower() != ".toml" or os.path.isdir(path):
        raise PuzzleError(_("a new puzzle is written to a file whose name ends in .toml"))
    destination.check_target(path, force)
    if not os.access(path.parent, os.W_OK):
        raise PuzzleError(_("the folder {path} cannot be written to", path=path.parent))
