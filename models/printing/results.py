"""What an export reports. The names of the fields are the keys of the command's JSON."""

from dataclasses import dataclass, field
from typing import NotRequired, TypedDict


class PartInfo(TypedDict):
    """One part, or all the copies of it that are on one plate."""

    name: str
    copies: int
    size_mm: list[float]
    piece: int
    plate: int
    to_assembled: NotRequired[list[list[float]]]
    """With joints: the 3 × 4 matrix from the part's place in its file to its place in the puzzle."""


class JointInfo(TypedDict):
    """One joint, and the push that closes it. Parts are given by their names."""

    piece: int
    mark: str
    plug: str
    socket: str
    moving: list[str]
    onto: list[str]
    push: str
    """The way that `moving` goes, such as "-z", along the axes of the assembled puzzle."""

    around: list[int]
    """The other pieces that must be in place first, if the joint closes its piece round them."""


@dataclass
class ExportResult:
    """What `export` wrote. A field that does not apply to the format or to the puzzle is None."""

    file: str = ""
    """The file or the folder. With several plates, it is the file of the first."""

    format: str = ""
    files: list[str] = field(default_factory=list)
    voxel_mm: float | None = None
    clearance_mm: float | None = None

    disconnected: list[int] | None = None
    """The pieces whose voxels are not all joined."""

    parts: list[PartInfo] | None = field(default=None, repr=False)
    joints: list[JointInfo] | None = field(default=None, repr=False)
    plates: int | None = None

    plate_mm: list[float] | None = None
    """The width and the depth that the parts cover, or the greatest of each over all the plates."""

    animated_moves: int | None = None
    pages: int | None = None

    hand_level: int | None = None
    """The level of an interlocking puzzle when its pieces may slide any way, if time settled it."""

    notes: list[str] = field(default_factory=list, repr=False)
    """What to know in order to make the puzzle, in the language in use. It is not in the JSON."""

    warnings: list[str] = field(default_factory=list)
    """What will not be as the maker expects. It is not in the JSON."""

    is_interlocking: bool = field(default=False, repr=False)
    """Whether `hand_level` applies. It is not in the JSON."""

    def as_json(self) -> dict[str, object]:
        """Return what `burrwood export --json` prints."""
        left_out = ("notes", "warnings", "is_interlocking")
        data = {key: value for key, value in vars(self).items() if value is not None and key not in left_out}
        return data | ({"hand_level": self.hand_level} if self.is_interlocking else {})
