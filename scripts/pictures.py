"""Draw every picture that the project ships again: `python scripts/pictures.py`, with Burrwood installed."""

from burrwood.models import catalogue
from burrwood.viewer.drawing.context import open_window


def draw_thumbnails() -> None:
    window = open_window(visible=False)
    from burrwood.viewer.drawing.pictures import thumbnail
    from burrwood.viewer.drawing.renderer import Renderer
    from burrwood.viewer.interface import thumbnails

    renderer = Renderer()
    for puzzle_id in catalogue.IDS:
        picture = thumbnail(renderer, catalogue.load(puzzle_id))
        (thumbnails.SHIPPED / f"{puzzle_id}.jpg").write_bytes(thumbnails.encode(picture))
    window.close()


if __name__ == "__main__":
    draw_thumbnails()
