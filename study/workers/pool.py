"""Starting workers, sending them jobs, and replacing those that die or hang."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ...engines import EngineError
from ...texts.progress import Progress, silent
from .jobs import Job

HUNG_AFTER_S = 60
MAX_WAITERS = 40


class Worker:
    """One process, started with the first job and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._line = ThreadPoolExecutor(max_workers=1)
        self._turn = asyncio.Lock()

    @property
    def started(self) -> bool:
        return self._process is not None

    def call[Result](self, job: Job[Result], progress: Progress = silent) -> Result:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            # One thread each: more make no single suggestion faster, and would fight for cores.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", str(__package__)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            )
        jobs, replies = self._process.stdin, self._process.stdout
        assert jobs
        assert replies
        try:
            jobs.write(pickle.dumps(job))
            jobs.flush()
            kind, content = pickle.load(replies)
            while kind == "progress":
                progress(*content)
                kind, content = pickle.load(replies)
        except EOFError, OSError, ValueError, pickle.UnpicklingError:
            self._stop()
            raise EngineError("The engine stopped unexpectedly and will be restarted.") from None
        if kind == "error":
            raise EngineError(content)
        return content

    async def run[Result](self, job: Job[Result]) -> Result:
        async with self._turn:
            loop = asyncio.get_running_loop()
            alarm = loop.call_later(HUNG_AFTER_S, self.kill)
            try:
                return await loop.run_in_executor(self._line, self.call, job)
            finally:
                alarm.cancel()

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self.kill()
        self._line.shutdown()
        self._stop()

    def _stop(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
        self._process = None


class Pool:
    """Each participant stays with one worker, which has the caches for them."""

    def __init__(self, size: int | None = None) -> None:
        self.workers = [Worker() for _ in range(size or min(4, os.cpu_count() or 1))]
        self._waiters = [Worker() for _ in range(MAX_WAITERS)]
        self._turns: dict[tuple[bool, str], int] = {}
        self._counts = Counter[bool]()

    @property
    def running(self) -> list[Worker]:
        return [worker for worker in self.workers + self._waiters if worker.started]

    def worker_for(self, participant: str, *, remote: bool) -> Worker:
        """An engine on another server needs no core here, so nobody need queue for it."""
        if (remote, participant) not in self._turns:
            self._turns[remote, participant] = self._counts[remote]
            self._counts[remote] += 1
        workers = self._waiters if remote else self.workers
        return workers[self._turns[remote, participant] % len(workers)]

    def close(self) -> None:
        for worker in self.workers + self._waiters:
            worker.close()
