"""Sharing tasks between this process and, once they prove slow, one more for each other core.

These are the study's workers and not `multiprocessing`'s, which would run a user's script again.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Self

from ...engines import EngineError
from ...study.workers.jobs import Bench
from ...study.workers.pool import Worker

WORTH_A_HELPER_S = 3.0
"""Starting one and loading its engine takes about half of this."""
_NICENESS = 10
"""So that a study that runs on the same machine comes first."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew[Task, Result]:
    """Each helper gets a pickled copy of `work`, which may keep state from task to task.

    A helper that fails hands its task back and stops. So any error that reaches the caller was
    raised in this process, and a helper that runs out of memory costs only time.
    """

    def __init__(self, work: Callable[[Task], Result], processes: int) -> None:
        self._work = work
        self._processes = processes
        self._helpers: list[tuple[Worker, Thread]] = []
        self._waiting: SimpleQueue[tuple[Task] | None] = SimpleQueue()
        self._returned: SimpleQueue[tuple[Task, tuple[Result] | None]] = SimpleQueue()
        self._spent_s, self._done_here = 0.0, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(Empty):
            while True:
                self._waiting.get_nowait()
        for worker, _ in self._helpers:
            self._waiting.put(None)
            worker.kill()
        for _, thread in self._helpers:
            thread.join()

    def run(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Result]]:
        """Each task with its result, as they are finished. They are begun in the order given."""
        for task in tasks:
            self._waiting.put((task,))
        for left in range(len(tasks), 0, -1):
            self._hire(left)
            task, result = self._next()
            yield task, result[0] if result else self._do(task)

    def _next(self) -> tuple[Task, tuple[Result] | None]:
        """What a helper has returned, or else a task to do here."""
        with suppress(Empty):
            if self._returned.empty() and (waiting := self._waiting.get_nowait()):
                return waiting[0], None
        return self._returned.get()

    def _do(self, task: Task) -> Result:
        start = time.perf_counter()
        result = self._work(task)
        self._spent_s += time.perf_counter() - start
        self._done_here += 1
        return result

    def _hire(self, tasks_left: int) -> None:
        if self._spent_s < WORTH_A_HELPER_S / 3 or not self._done_here:
            return
        left_s = tasks_left * self._spent_s / self._done_here
        while (hired := len(self._helpers)) + 1 < min(self._processes, tasks_left):
            if left_s < (hired + 1) * WORTH_A_HELPER_S:
                return
            worker = Worker()
            self._helpers.append((worker, Thread(target=self._help, args=(worker,), daemon=True)))
            self._helpers[-1][1].start()

    def _help(self, worker: Worker) -> None:
        with closing(worker), suppress(EngineError):
            worker.call(_Adopt(self._work))
            while waiting := self._waiting.get():
                result = None
                try:
                    result = (worker.call(_Do(waiting[0])),)
                finally:
                    self._returned.put((waiting[0], result))


_adopted: list[Callable[[Any], Any]] = []
"""In a helper's process, its work."""


@dataclass(frozen=True)
class _Adopt:
    work: Callable[[Any], Any]

    def run(self, bench: Bench) -> None:
        _adopted.append(self.work)
        if hasattr(os, "nice"):
            os.nice(_NICENESS)


@dataclass(frozen=True)
class _Do:
    task: Any

    def run(self, bench: Bench) -> Any:
        if not _adopted:
            raise EngineError("This helper has been restarted.")
        return _adopted[0](self.task)
