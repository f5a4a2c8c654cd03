"""The small pictures of puzzles. Ours ship with the game, and the rest are drawn when they are first seen."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models import Puzzle, catalogue
from burrwood.models.geometry.sketches import sketch
from burrwood.models.storage.data_dir import DataDir

SIZE = (576, 360)
ASPECT = SIZE[0] / SIZE[1]
SHIPPED = Path(__file__).parents[1] / "thumbnails"

_JPEG_START = b"\xff\xd8"
_JPEG_END = b"\xff\xd9"
_MOST_IN_MEMORY = 300  # about 12 MB
_MOST_NEW_IN_A_FRAME = 2  # Each takes the window some milliseconds to decode and to scale.


def encode(picture: Image.Image) -> bytes:
    """Return a picture as the bytes of a thumbnail's file."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88)
    return file.getvalue()


def program_icon(side: int) -> Image.Image:
    """Return the program's icon, which is the picture of the Carpenter's Knot with rounded corners."""
    with Image.open(SHIPPED / "interlock-6.jpg") as photo:
        picture = ImageOps.fit(photo, (side, side))
    mask = Image.new("L", (4 * side, 4 * side))  # It is drawn large and reduced, which smooths its edge.
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 4 * side, 4 * side), 0.8 * side, fill=255)
    picture.putalpha(mask.reduce(4))
    return picture


class Thumbnails:
    """The pictures that a `Photo` can show, each under a key. A puzzle's key is its fingerprint.

    The window draws the puzzles in `wanted`, a little in each frame, and hands each picture to `supply`.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self.wanted: dict[str, Puzzle] = {}
        self._data_dir = data_dir
        self._files: dict[str, bytes] = {}  # The one that was used last comes last.
        self._shapes: dict[str, frozenset[Voxel]] = {}
        self._unstored: set[str] = set()
        self.is_behind = False
        """Whether a picture waits for the next frame: it has just been drawn, or `admits` put it off."""
        self._shown: set[str] = set()
        self._shown_before: set[str] = set()

    def begin_frame(self) -> None:
        """Renew the allowance of `admits`."""
        if self._shown:
            self._shown_before = self._shown
        self._shown = set()
        self.is_behind = False

    def admits(self, key: str) -> bool:
        """Return whether this frame has time to show a picture.

        After a jump to a page of new pictures they arrive over a few frames, so that none is slow. The very
        first frame shows them all.
        """
        is_new = key not in self._shown and key not in self._shown_before
        if is_new and self._shown_before and len(self._shown - self._shown_before) >= _MOST_NEW_IN_A_FRAME:
            self.is_behind = True
            return False
        self._shown.add(key)
        return True

    def request(self, key: str, puzzle: Puzzle, store: bool = True) -> bool:
        """Return whether a puzzle's picture is ready, and ask for it to be drawn if it is not.

        With `store` it is then kept in the player's folder.
        """
        if key not in self._files and key not in self.wanted:
            path = SHIPPED / f"{puzzle.id}.jpg" if puzzle.id in catalogue.IDS else self._path(key)
            data = self._data_dir.read(path) or self._data_dir.read(self._path(key))
            if data and data.startswith(_JPEG_START) and data.endswith(_JPEG_END):
                self.remember(key, data)
            else:
                self.wanted[key] = puzzle
                if store:
                    self._unstored.discard(key)
                else:
                    self._unstored.add(key)
        return self.has(key)

    def supply(self, key: str, picture: Image.Image) -> None:
        """Take a picture that was wanted."""
        self.wanted.pop(key, None)
        self.is_behind = True
        data = encode(picture)
        self.remember(key, data)
        if key not in self._unstored:
            self._data_dir.write_cache(self._path(key), data)

    def remember(self, key: str, data: bytes) -> None:
        """Keep an encoded picture in memory, in place of the one that has gone unused for longest."""
        self._files[key] = data
        if len(self._files) > _MOST_IN_MEMORY:
            del self._files[next(iter(self._files))]

    def has(self, key: str) -> bool:
        """Return whether a picture is in memory. Asking counts as using it."""
        if key in self._files:
            self._files[key] = self._files.pop(key)
        return key in self._files

    def sketch(self, voxels: frozenset[Voxel]) -> str:
        """Return the key of a drawing of a bare shape."""
        key = f"shape {hash(voxels)}"
        self._shapes[key] = voxels
        return key

    def picture(self, key: str) -> Image.Image:
        """Return the picture for a key that is ready. A damaged one is blank until the next run."""
        if key in self._shapes:
            return sketch(self._shapes[key])
        try:
            return Image.open(io.BytesIO(self._files[key]), formats=["JPEG"]).convert("RGBA")
        except (OSError, Image.DecompressionBombError):
            self._data_dir.remove(self._path(key))
            return Image.new("RGBA", SIZE)

    def _path(self, key: str) -> Path:
        return self._data_dir.path / "thumbnails" / f"{key}.jpg"
