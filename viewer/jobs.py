"""Work that runs off the drawing thread, and hands its answer back to it.

A screen or a dialog takes a queue from the application, and starts jobs on it:

    self._jobs = host.jobs.queue(self)
    self._jobs.start(lambda budget: solver.solve(state, budget), then=self._show_solution)

It needs to do nothing more. The window wakes when a job ends, and ten times a second while one spends from
its budget or reports progress. The jobs are cancelled when their screen or dialog closes.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget

Answer = TypeVar("Answer")

DRAWING = threading.RLock()
"""The window holds this lock while it draws, and jobs pause until it is free.

Each OpenGL call releases Python's interpreter lock. A job that took its turn every time would slow a
frame a hundredfold.
"""

_PROGRESS_SECONDS = 0.1  # between the frames that show the progress of a job


class Jobs:
    """All the jobs of the application. Only `wake` may be called from another thread."""

    def __init__(self) -> None:
        self.wake: Callable[[float], object] = lambda _seconds: None
        """Asks for a call of `deliver` and a frame, within so many seconds. The window sets it."""
        self._queues: list[JobQueue] = []  # Those that may have jobs to deliver.
        self._has_progress_to_show = False

    @property
    def is_busy(self) -> bool:
        """Whether any job has yet to be delivered."""
        return any(queue.is_busy for queue in self._queues)

    def queue(self, owner: object) -> "JobQueue":
        """Return a new queue, whose jobs are cancelled when the screen or dialog `owner` closes."""
        return JobQueue(self, owner)

    def deliver(self) -> None:
        """Pass on the answers that are ready. This raises whatever a job raised."""
        self._has_progress_to_show = False
        for queue in list(self._queues):
            queue.deliver()
        self._queues = [queue for queue in self._queues if queue.is_busy]

    def wait(self, owner: object, seconds: float | None = None) -> None:
        """Wait up to `seconds` for each queue of `owner`, and pass on its answers."""
        for queue in self._queues_of(owner):
            queue.wait(seconds)

    def cancel(self, owner: object) -> None:
        """Stop every job of `owner`."""
        for queue in self._queues_of(owner):
            queue.cancel()
            self._queues.remove(queue)

    def _queues_of(self, owner: object) -> list["JobQueue"]:
        return [queue for queue in self._queues if queue.owner is owner]

    def _note_busy(self, queue: "JobQueue") -> None:
        if queue not in self._queues:
            self._queues.append(queue)

    def _on_pulse(self, _budget: Budget) -> None:
        if not self._has_progress_to_show:
            self._has_progress_to_show = True
            self.wake(_PROGRESS_SECONDS)
        with DRAWING:
            pass


class Job:
    """One piece of work. Its `budget` holds its progress."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.is_cancelled = False
        # Its result is the call that passes the answer on.
        self.delivery: Future[Callable[[], object]] = Future()

    def cancel(self) -> None:
        """Stop the work, and drop its answer. To stop it and keep the answer, cancel only its `budget`."""
        self.is_cancelled = True
        self.budget.cancel()


class JobQueue:
    """Jobs that run one at a time and in order, so that they can share a solver.

    They run on daemon threads, not in an executor, because a compilation cannot be cancelled and must not
    delay quitting.
    """

    def __init__(self, jobs: Jobs, owner: object) -> None:
        self.owner = owner
        self._jobs = jobs
        self._undelivered: list[Job] = []
        self._last_thread: threading.Thread | None = None

    @property
    def budget(self) -> Budget | None:
        """The budget of the job whose answer comes next, or None if there is none."""
        return next((job.budget for job in self._undelivered if not job.is_cancelled), None)

    @property
    def is_busy(self) -> bool:
        """Whether an answer is still to come."""
        return self.budget is not None

    def sibling(self) -> "JobQueue":
        """Return a new queue of the same owner, for jobs that must not wait for these."""
        return JobQueue(self._jobs, self.owner)

    def start(
        self,
        work: Callable[[Budget], Answer],
        then: Callable[[Answer], object],
        seconds: float = limits.SEARCH_SECONDS,
    ) -> Job:
        """Queue `work`, which gets a budget of `seconds`. The drawing thread calls `then` with its answer."""
        job = Job(Budget(seconds, self._jobs._on_pulse))
        earlier = self._last_thread

        def run() -> None:
            if earlier:
                with job.budget.uncharged():
                    earlier.join()
            if job.is_cancelled:
                return
            try:
                answer = work(job.budget)
            except BaseException as error:
                job.delivery.set_exception(error)
            else:
                job.delivery.set_result(lambda: then(answer))
            self._jobs.wake(0)

        self._undelivered.append(job)
        self._jobs._note_busy(self)
        self._last_thread = threading.Thread(target=run, name="job", daemon=True)
        self._last_thread.start()
        return job

    def cancel(self) -> None:
        """Stop every job. None of their answers will be delivered."""
        for job in self._undelivered:
            job.cancel()
        self._undelivered.clear()

    def wait(self, seconds: float | None = None) -> None:
        """Wait up to `seconds` for the jobs to end, and `deliver`. Quick work then causes no flicker."""
        wait([job.delivery for job in self._undelivered if not job.is_cancelled], seconds)
        self.deliver()

    def deliver(self) -> None:
        """Pass on the answers that are ready, in order. This raises whatever a job raised."""
        while self._undelivered:
            job = self._undelivered[0]
            if not (job.is_cancelled or job.delivery.done()):
                return
            del self._undelivered[0]
            if not job.is_cancelled:
                job.delivery.result()()
