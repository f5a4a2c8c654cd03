"""The interface's icons, which are drawn from strokes on a 20 x 20 grid.

An icon is a text of strokes separated by "; ". A stroke is a list of points written as x,y, and it is
filled if it starts with "*".
"""

import math

from PIL import Image, ImageDraw

_OVERSAMPLING = 4


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> str:
    """Return the points of an arc. Its angles are in degrees, clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return " ".join(f"{x + radius * math.cos(a)},{y + radius * math.sin(a)}" for a in angles)


def _square(x: float, y: float, side: float) -> str:
    return f"{x},{y} {x + side},{y} {x + side},{y + side} {x},{y + side} {x},{y}"


def _star(points: int, inner: float, outer: float) -> str:
    corners = ((math.pi * (n / points - 0.5), (outer, inner)[n % 2]) for n in range(2 * points + 1))
    return " ".join(f"{10 + r * math.cos(a)},{10.6 + r * math.sin(a)}" for a, r in corners)


_CUBE = "10,2.5 17,6 17,14 10,17.5 3,14 3,6 10,2.5; 3,6 10,9.5 17,6; 10,9.5 10,17.5"
_LENS = f"{_arc(8.5, 8.5, 5.7)}; 13,13 17.5,17.5; 6,8.5 11,8.5"
_SPEAKER = "*2.5,8 5.5,8 9.5,4.5 9.5,15.5 5.5,12 2.5,12 2.5,8"
_ICONS = {
    "undo": f"7,3.5 3.5,7 7,10.5; 3.5,7 {_arc(12, 11.5, 4.5, -90, 90)} 7,16",
    "spin": "7,6.2 4,7.3 2.6,9.2 3.4,11.4 6,12.8 10,13.3 14,12.8; 11.6,10 14.4,12.8 12,16; 13,6.2 17,8",
    "tip": "13.8,7 12.8,4 10.8,2.6 8.6,3.4 7.2,6 6.7,10 7.2,14; 10,11.6 7.2,14.4 4,12; 13.8,13 12,17",
    "roll": f"{_arc(10, 11, 6.5, 160, 345)}; 17.8,5 16.3,9.4 12.2,7.8",
    "redo": f"13,3.5 16.5,7 13,10.5; 16.5,7 {_arc(8, 11.5, 4.5, 270, 90)} 13,16",
    "restart": f"{_arc(10, 10, 6.5, -150, 160)}; 3.6,3 4,7.2 8.2,7",
    "hint": f"7.5,13.5 {_arc(10, 7.5, 5, 130, 410)} 12.5,13.5 7.5,13.5; 8.2,17 11.8,17",
    "play": "*6.5,4.5 15,10 6.5,15.5 6.5,4.5",
    "pause": "*6,5 7.5,5 7.5,15 6,15 6,5; *12.5,5 14,5 14,15 12.5,15 12.5,5",
    "back": "*15,5.5 8.5,10 15,14.5 15,5.5; 5,5 5,15",
    "forward": "*5,5.5 11.5,10 5,14.5 5,5.5; 15,5 15,15",
    "check": "4,10.5 8,14.5 16,5.5",
    "close": "5.5,5.5 14.5,14.5; 14.5,5.5 5.5,14.5",
    "blocked": f"{_arc(10, 10, 7.5)}; 4.8,15.2 15.2,4.8",
    "info": f"{_arc(10, 10, 7.5)}; 10,9.5 10,14; 10,6.2 10,6.4",
    "help": f"{_arc(10, 10, 8)}; {_arc(10, 7.9, 2.3, 180, 420)} 10,11.2; 10,14.1 10,14.3",
    "star": f"*{_star(5, 3.7, 8)}",
    "new": _arc(10, 10, 5.5),
    "lesson": "10,4 18,8 10,12 2,8 10,4; 5.5,10 5.5,14 10,16 14.5,14 14.5,10",
    "gallery": "; ".join(_square(x, y, 5) for x in (3.5, 11.5) for y in (3.5, 11.5)),
    "list": "; ".join(f"7.5,{y} 16.5,{y}; 3.5,{y} 3.8,{y}" for y in (5, 10, 15)),
    "settings": "; ".join(f"3,{y} 17,{y}; *{_arc(x, y, 1.4)}" for x, y in ((13, 4.5), (7, 10), (12, 15.5))),
    "home": "2.5,10 10,3 17.5,10; 5,8.5 5,16.5 15,16.5 15,8.5",
    "front": f"{_CUBE}; *3,6 10,9.5 10,17.5 3,14",
    "side": f"{_CUBE}; *17,6 10,9.5 10,17.5 17,14",
    "top": f"{_CUBE}; *10,2.5 17,6 10,9.5 3,6",
    "zoom in": f"{_LENS}; 8.5,6 8.5,11",
    "zoom out": _LENS,
    "export": "10,12.5 10,3; 6.5,6.2 10,2.7 13.5,6.2; 3.5,11.5 3.5,16.5 16.5,16.5 16.5,11.5",
    "folder": "2.5,4.5 8,4.5 9.8,6.8 17.5,6.8 17.5,15.5 2.5,15.5 2.5,4.5",
    "copy": f"{_square(7.5, 7.5, 9.5)}; 3,12.5 3,3 12.5,3",
    "plus": "10,4 10,16; 4,10 16,10",
    "arrow": "3.5,10 16.5,10; 11.5,5 16.5,10 11.5,15",
    "big star": f"*{_star(5, 4.3, 8.7)}",
    "minus": "4,10 16,10",
    "menu": "; ".join(f"3.5,{y} 16.5,{y}" for y in (5, 10, 15)),
    "axes": "8,12 8,2.5; 8,12 17.5,12; 8,12 2.8,17.2; 6,4.5 8,2.5 10,4.5; 15.5,10 17.5,12 15.5,14",
    "group": f"{_square(3, 3, 8.5)}; 14.5,8.5 17,8.5 17,17 8.5,17 8.5,14.5",
    "insert": "2.5,10 12,10; 8.5,6.5 12,10 8.5,13.5; 12,3.5 16.5,3.5 16.5,16.5 12,16.5",
    "sound": f"{_SPEAKER}; {_arc(10, 10, 3.8, -40, 40)}; {_arc(10, 10, 7.4, -45, 45)}",
    "muted": f"{_SPEAKER}; 13.5,7.8 17.9,12.2; 17.9,7.8 13.5,12.2",
    "bookmark": "5.5,3 14.5,3 14.5,17 10,13.3 5.5,17 5.5,3",
    "flag": "5,17.5 5,3; 5,3.5 16,3.5 13,7.2 16,11 5,11",
    "edit": "3.5,16.5 4.3,12.6 13.5,3.4 16.6,6.5 7.4,15.7 3.5,16.5; 11.5,5.4 14.6,8.5",
    "chain": f"{_arc(6.2, 12.5, 3.7, 180, 360)}; {_arc(13.6, 12.5, 3.7, 180, 360)}; 2.5,16 17.3,16",
    "day": "3,5 17,5 17,17 3,17 3,5; 3,9 17,9; 7,2.8 7,5; 13,2.8 13,5",
    "cube": _CUBE,
    "paint": "17,3 10,10; *8.5,9.5 10.5,11.5 9.5,15 6.5,16.8 3,17 4.5,14.5 5.3,11.3 8.5,9.5",
    "erase": "8,16.5 3,11.5 11,3.5 17,9.5 10,16.5; 6.5,8 12.5,14; 8,16.5 17,16.5",
    "layers": "10,3 17.5,7 10,11 2.5,7 10,3; 2.5,10.5 10,14.5 17.5,10.5; 2.5,14 10,18 17.5,14",
    "mirror": "10,2.5 10,17.5; 7,6 7,14.5 2.5,14.5 7,6; *13,6 13,14.5 17.5,14.5 13,6",
    "turn": f"{_arc(10, 10, 7.5, 130, 410)}; 14.6,11.8 14.6,15.9 18.4,15.9; 10,6.5 10,13.5",
    "box": f"{_square(4, 4, 12)}; *{_arc(4, 4, 1.3)}; *{_arc(16, 16, 1.3)}",
    "drop": f"10,2.5 {_arc(10, 12.2, 5.2, -35, 215)} 10,2.5",
    "lock": f"4.5,9 15.5,9 15.5,17 4.5,17 4.5,9; 6.5,9 {_arc(10, 6.3, 3.5, 180, 360)} 13.5,9",
    "pegs": "; ".join(f"*{_arc(x, y, 1.2)}" for x, y in ((10, 4), (4, 10), (10, 10), (16, 10), (10, 16))),
    "shelf": "2.5,16.5 17.5,16.5; 5,13.5 5,4; 9,13.5 9,6; 15,13.5 12.5,5",
    "alone": "2.5,6 7,6 7,10 13,10 13,6 17.5,6 17.5,14.5 2.5,14.5 2.5,6",
    "glass": f"{_arc(10, 14, 9, 207, 333)}; {_arc(10, 6, 9, 27, 153)}; *{_arc(10, 10, 1.6)}",
    "grid": f"{_square(3, 3, 14)}; 10,3 10,17; 3,10 17,10",
    "explode": "11.5,8.5 16.5,3.5; 12,3.5 16.5,3.5 16.5,8; 8.5,11.5 3.5,16.5; 3.5,12 3.5,16.5 8,16.5",
    "assemble": "11.5,8.5 17,3; 11.5,4 11.5,8.5 16,8.5; 8.5,11.5 3,17; 4,11.5 8.5,11.5 8.5,16",
    "cut": "*4,12 16,12 16,16.5 4,16.5 4,12; 4,8 4,3.5 16,3.5 16,8",
}


def icon_mask(name: str, pixels: int) -> Image.Image:
    """Return an icon as a square greyscale mask. A name such as "arrow@90" turns it clockwise."""
    name, _at, degrees = name.partition("@")
    mask = Image.new("L", (pixels * _OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(mask)
    unit = mask.width / 20
    for stroke in _ICONS[name].split("; "):
        pairs = (point.split(",") for point in stroke.lstrip("*").split())
        points = [(float(x) * unit, float(y) * unit) for x, y in pairs]
        if stroke.startswith("*"):
            pen.polygon(points, fill=255)
        pen.line(points, fill=255, width=round(1.7 * unit))
        for point in points:  # These round off the ends and the corners.
            pen.circle(point, 0.8 * unit, fill=255)
    return mask.rotate(-int(degrees or 0)).reduce(_OVERSAMPLING)
