"""The gallery's pictures. Ours come with the game; a player's own are drawn when first seen, and kept."""

import io
from pathlib import Path

from PIL import Image

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models import Puzzle, catalogue
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.screens.sketches import sketch

SIZE = (576, 360)
ASPECT = SIZE[0] / SIZE[1]
SHIPPED = Path(__file__).parents[1] / "thumbnails"


def encode(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88)
    return file.getvalue()


class Thumbnails:
    """Kept by the puzzle's fingerprint, as compressed bytes."""

    def __init__(self, data_dir: DataDir) -> None:
        self._data_dir = data_dir
        self._files: dict[str, bytes] = {}
        self._shapes: dict[str, frozenset[Voxel]] = {}
        self.wanted: dict[str, Puzzle] = {}  # for the window to draw

    def request(self, key: str, puzzle: Puzzle) -> bool:
        """Whether the picture is ready."""
        if key not in self._files and key not in self.wanted:
            data = self._data_dir.read(
                SHIPPED / f"{puzzle.id}.jpg" if puzzle.id in catalogue.IDS else self._path(key)
            )
            if data and data.startswith(b"\xff\xd8") and data.endswith(b"\xff\xd9"):
                self._files[key] = data
            else:
                self.wanted[key] = puzzle
        return key in self._files

    def supply(self, key: str, picture: Image.Image) -> None:
        self.wanted.pop(key, None)
        self._files[key] = encode(picture)
        self._data_dir.write(self._path(key), self._files[key])

    def sketch(self, voxels: frozenset[Voxel]) -> str:
        """The key of a drawing of a bare shape."""
        self._shapes[key := f"shape {hash(voxels)}"] = voxels
        return key

    def picture(self, key: str) -> Image.Image:
        if key in self._shapes:
            return sketch(self._shapes[key])
        try:
            return Image.open(io.BytesIO(self._files[key]), formats=["JPEG"]).convert("RGBA")
        except (OSError, Image.DecompressionBombError):  # it will be drawn again in the next run
            self._data_dir.remove(self._path(key))
            return Image.new("RGBA", SIZE)

    def _path(self, key: str) -> Path:
        return self._data_dir.path / "thumbnails" / f"{key}.jpg"
