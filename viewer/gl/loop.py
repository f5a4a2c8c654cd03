"""pyglet's event loop, made to behave on macOS and Windows as it does on Linux."""

import sys
from typing import Any

import pyglet

_SIGNAL_CHECK = 0.25  # seconds
_POLL = 1 / 120


def run(window: Any) -> None:
    """Until the game quits. It sleeps at rest, and whatever an event handler raises comes out of here."""
    raised: list[BaseException] = []
    usual_hook = sys.unraisablehook

    def catch(lost: "sys.UnraisableHookArgs") -> None:
        # Those two systems call handlers through ctypes, which would print an error and go on.
        if lost.exc_value and "ctypes callback" in (lost.err_msg or ""):
            raised.append(lost.exc_value)
            pyglet.app.exit()
        else:
            usual_hook(lost)

    if sys.platform != "linux":  # no signal ends their wait for an event, so Ctrl+C would go unseen
        pyglet.clock.schedule_interval(lambda _seconds: None, _SIGNAL_CHECK)
    # On some Macs pyglet polls, ten thousand times a second unless it is given a rate at which to draw.
    polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
    if polls:
        window.draw = lambda _seconds: None
    sys.unraisablehook = catch
    try:
        pyglet.app.run(_POLL if polls else None)
    finally:
        sys.unraisablehook = usual_hook
    if raised:
        raise raised[0]
