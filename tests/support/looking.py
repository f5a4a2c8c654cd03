"""What a player sees of an `App`, in points."""

import threading

import numpy as np

from burrwood.viewer.scene.picking import pick
from burrwood.viewer.ui.canvas import Lettering


def words(app):
    """Return all the text on the screen."""
    return " ".join(p.content.text for p in app.canvas.paints if isinstance(p.content, Lettering))


def buttons(app):
    """Return the names of the buttons in sight, disabled ones too, but not of the piece chips."""
    names = [control.name for control in app.canvas.controls if control.name and not control.slide]
    return [name for name in names if not name.startswith("piece ") and name != "par"]


def control_place(app, name):
    """Return the middle of the control called `name`."""
    control = app.canvas.named(name)
    assert control, f"no control {name!r} among {[each.name for each in app.canvas.controls]}"
    return [float(value) for value in control.rect.centre]


def hole_place(app, hole):
    """Return where a hole is on screen, or the head of the peg in it."""
    context = app.screen.context
    height = 0.9 if tuple(hole) in context.game.state else 0
    return context.camera.view.project(context.presenter.centre(hole) + np.array([0, 0, height])).tolist()


def piece_hold(app, piece):
    """Return a place on screen where a piece is in plain sight and the point of its wood there, or None."""
    scene, view = app.screen.shot()
    batch = scene.batches[piece - 1]
    middles = batch.shape.fine.vertices[batch.shape.fine.faces, :3].mean(axis=1)
    middles = middles @ batch.placements[0, :, :3].T + batch.placements[0, :, 3]
    for x, y in view.project(middles).tolist():
        around = [pick(scene, view, x + dx, y + dy) for dx, dy in ((0, 0), (3, 3), (-3, 3), (0, -3))]
        if all(hit and hit.batch == piece - 1 for hit in around) and not app.canvas.control_at(x, y):
            return [x, y], around[0].point.tolist()
    return None


def slide_places(app, piece, distance):
    """Return where to press and where to let go, to drag a piece by `distance`."""
    start, point = piece_hold(app, piece)
    context = app.screen.context
    return start, context.camera.view.project(point + context.presenter.axes[piece - 1] * distance).tolist()


def is_idle(app):
    """Return whether nothing moves, and no job has an answer still to give."""
    only_retries = app.profile.data_dir.has_unsaved and app.screen.due_in is None
    return (app.due_in is None or only_retries) and not app.jobs.is_busy


def join_jobs():
    """Wait for the thread of every job to end, even of one that was cancelled."""
    for thread in threading.enumerate():
        if thread.name == "job":
            thread.join(30)


def at_rest(window):
    """Return whether the window has shown its fine picture and has nothing more to do."""
    return is_idle(window.app) and not window.adaptive_renderer.is_refining and window._next_tick is None
