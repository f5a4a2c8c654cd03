"""What must be true of the layout of every screen."""

from itertools import combinations

from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Lettering


def check_layout(ui):
    """Check that no text or panel overlaps another, leaves the window or spills out of its button."""
    _check_texts(ui)
    panels = [control.rect for control in ui.controls if not control.name and control.rect != ui.whole]
    for first, second in combinations(panels, 2):
        assert not first.meets(second), (first, second)
    window = ui.whole.inset(-1)
    for panel in panels:
        assert window.holds(panel.x, panel.y), panel
        assert window.holds(panel.right, panel.bottom), panel


def _check_texts(ui):
    # Only what is painted after the last dialog's background can be read.
    backgrounds = [index for index, paint in enumerate(ui.paints) if paint.colour == theme.DIALOG]
    # A tooltip is painted last, and may lie over anything.
    tooltips = [index for index, paint in enumerate(ui.paints) if paint[2:5] == (theme.TEXT, None, 6)]
    texts = [
        paint._replace(rect=paint.rect.inset(1))
        for paint in ui.paints[max(backgrounds, default=0) : max(tooltips, default=None)]
        if isinstance(paint.content, Lettering) and paint.clip.holds(*paint.rect.centre)
    ]
    for first, second in combinations(texts, 2):
        assert not first.rect.meets(second.rect), (first.content.text, second.content.text)
    fields = [control.rect for control in ui.controls if control.field]
    for text in texts:
        if any(text.clip.width < field.width and text.clip.meets(field) for field in fields):
            continue  # What is typed scrolls sideways.
        words = text.content.text
        assert text.clip.x <= text.rect.x, words
        assert text.rect.right <= text.clip.right, words
        # Only a player's own name, and the start of a path, may be shortened.
        assert not words.endswith("…") or "Mine" in words, words
        owner = ui.control_at(text.rect.x + 1, text.rect.centre[1])
        assert not owner or text.rect.right <= owner.rect.right, words
