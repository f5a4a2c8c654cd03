"""pyglet's event loop, made to behave on macOS and Windows as it does on Linux."""

import sys
from collections.abc import Callable
from typing import Any

import pyglet

_SIGNAL_CHECK_SECONDS = 0.25
_POLL_SECONDS = 1 / 120


class _Messenger(pyglet.event.EventDispatcher):
    """Receives the events that other threads post to the loop."""


_Messenger.register_event_type("on_message")


def from_any_thread(schedule: Callable[[float], None]) -> Callable[[float], None]:
    """Return a function that any thread may call, to have the loop call `schedule` with the same delay."""
    platform_loop = pyglet.app.platform_event_loop

    def receive(delay: float) -> None:
        schedule(delay)
        # On Windows and macOS the loop has already chosen how long to sleep, and must choose again.
        platform_loop.notify()

    messenger = _Messenger()
    messenger.set_handler("on_message", receive)
    return lambda delay: platform_loop.post_event(messenger, "on_message", delay)


def run(window: Any) -> None:
    """Run until the game quits. The loop sleeps at rest, and raises whatever an event handler raises."""
    raised: list[BaseException] = []
    usual_hook = sys.unraisablehook

    def catch(dropped: "sys.UnraisableHookArgs") -> None:
        # macOS and Windows call our handlers through ctypes, which would print an error and go on.
        if dropped.exc_value and "ctypes callback" in (dropped.err_msg or ""):
            raised.append(dropped.exc_value)
            pyglet.app.exit()
        else:
            usual_hook(dropped)

    if sys.platform != "linux":  # There, no signal ends the wait for an event, so Ctrl+C would go unseen.
        pyglet.clock.schedule_interval(lambda _seconds: None, _SIGNAL_CHECK_SECONDS)
    # We draw and flip only when something has changed. pyglet calls `draw`, which would flip a buffer
    # that we have not drawn, while a window is dragged on Windows, and at each poll on some Macs.
    window.draw = lambda _seconds: None
    # Those Macs poll ten thousand times a second unless they are given a rate.
    polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
    sys.unraisablehook = catch
    try:
        pyglet.app.run(_POLL_SECONDS if polls else None)
    finally:
        sys.unraisablehook = usual_hook
    if raised:
        raise raised[0]
