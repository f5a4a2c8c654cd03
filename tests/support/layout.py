"""What must be true of every screen's text."""

from itertools import combinations

from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Lettering


def check_layout(ui):
    """No two texts overlap, none leaves the window, and each stays inside any button that it starts in."""
    veils = [index for index, paint in enumerate(ui.paints) if paint.colour == theme.VEIL]
    texts = [p for p in ui.paints[max(veils, default=0) :] if isinstance(p.content, Lettering)]
    texts = [p._replace(rect=p.rect.inset(1)) for p in texts if p.clip.holds(*p.rect.centre)]
    for first, second in combinations(texts, 2):
        assert not first.rect.meets(second.rect), (first.content.text, second.content.text)
    for text in texts:
        assert text.clip.x <= text.rect.x and text.rect.right <= text.clip.right, text.content.text
        # Only a player's own name, and the start of a path, may be shortened.
        assert not text.content.text.endswith("…") or "Mine" in text.content.text, text.content.text
        owner = ui.control_at(text.rect.x + 1, text.rect.centre[1])
        assert not owner or text.rect.right <= owner.rect.right, text.content.text
    panels = [control.rect for control in ui.controls if not control.name]
    assert not any(a.meets(b) for a, b in combinations(panels, 2))
    assert all(
        ui.whole.inset(-1).holds(a.x, a.y) and ui.whole.inset(-1).holds(a.right, a.bottom) for a in panels
    )
