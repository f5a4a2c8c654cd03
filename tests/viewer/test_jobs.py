import threading

import pytest

from burrwood.viewer.jobs import Jobs
from support.driver import Driver


def until_cancelled(budget):
    while True:
        budget.spend(1)


def test_answers_come_in_order_on_the_thread_that_delivers_them():
    jobs = Jobs()
    queue = jobs.queue("screen")
    delivered = []
    for number in range(3):
        queue.start(
            lambda _budget, number=number: (number, threading.current_thread()),
            lambda answer: delivered.append((*answer, threading.current_thread())),
        )
    jobs.wait("screen")
    assert [number for number, _worker, _receiver in delivered] == [0, 1, 2]
    assert all(
        worker is not receiver is threading.current_thread() for _number, worker, receiver in delivered
    )
    assert not jobs.is_busy


def test_a_cancelled_job_is_never_delivered_and_the_next_one_is():
    queue = Jobs().queue("screen")
    delivered = []
    queue.start(lambda _budget: "old", delivered.append)
    queue.cancel()
    endless = queue.start(until_cancelled, delivered.append)
    queue.start(lambda _budget: "new", delivered.append)
    endless.cancel()
    queue.wait()
    assert delivered == ["new"]


def test_an_error_in_a_job_is_raised_where_its_answer_would_have_come():
    queue = Jobs().queue("screen")
    queue.start(lambda _budget: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        queue.wait()


def test_progress_wakes_the_window_once_for_each_frame_and_the_end_wakes_it_at_once():
    jobs = Jobs()
    delays = []
    ended = threading.Event()

    def wake(seconds):
        delays.append(seconds)
        if not seconds:
            ended.set()

    jobs.wake = wake
    delivered = []
    jobs.queue("screen").start(lambda budget: [budget.spend(1) for _ in range(50)], delivered.append)
    assert ended.wait(30)
    assert delays == [0.1, 0]
    jobs.deliver()
    assert delivered


def test_closing_a_dialog_or_a_screen_cancels_its_own_jobs():
    app = Driver("interlock-3").keys("f1").app
    of_screen = app.jobs.queue(app.screen).sibling().start(until_cancelled, print)
    of_dialog = app.jobs.queue(app.dialog).start(until_cancelled, print)
    app.key("escape")
    assert (of_dialog.is_cancelled, of_screen.is_cancelled) == (True, False)
    app.show_gallery()
    assert of_screen.is_cancelled
