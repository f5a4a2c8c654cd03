"""A field for several lines of text, made of a `TextField` for each."""

from functools import partial
from itertools import count

from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui.canvas import Canvas, InputState, Scroll
from burrwood.viewer.ui.layout import Item, LongList, Scrolling
from burrwood.viewer.ui.text_field import TextField
from burrwood.viewer.ui.widgets import HEIGHT

_STEP = HEIGHT + 6  # with room for the ring of the focus
_LINES_IN_SIGHT = 4.5  # This cuts a line in half, to show that there are more.


class TextLines(Item):
    """Holds lines of up to `limit` characters. Enter adds a line, and Backspace drops an empty one."""

    stretches = True

    def __init__(self, name: str, text: str, limit: int, input_state: InputState) -> None:
        self._names = (f"{name} {number}" for number in count(1))
        self._limit = limit
        self._input_state = input_state
        self._fields = list(map(self._field, text.split("\n")))
        self._scroll = Scroll()

    @property
    def text(self) -> str:
        """All the lines."""
        return "\n".join(field.text for field in self._fields)

    def height(self, width: float) -> float:
        """Return the height of the lines, or of the first few."""
        return min(len(self._fields), _LINES_IN_SIGHT) * _STEP

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the lines that are in sight."""
        Scrolling(self._scroll, LongList(len(self._fields), _STEP, self._draw)).build(ui, rect)

    def _draw(self, index: int, ui: Canvas, rect: Rect) -> None:
        self._fields[index].build(ui, rect.place(rect.width, HEIGHT))

    def _field(self, text: str) -> TextField:
        name = next(self._names)
        field = TextField(name, self._limit, on_key=partial(self._on_key, name))
        field.reset(text, caret=0)
        return field

    def _on_key(self, name: str, key: str) -> bool:
        fields = self._fields
        index = [field.name for field in fields].index(name)
        if key == "enter":
            index += 1
            fields.insert(index, self._field(""))
        elif key == "backspace" and len(fields) > 1 and not fields[index].text:
            del fields[index]
            index = max(0, index - 1)
            fields[index].reset(fields[index].text)
        else:
            return False
        self._input_state.focus = fields[index].name
        self._scroll.offset = max(0, (index + 1 - _LINES_IN_SIGHT) * _STEP)
        return True
