"""All simulated participants, as a job for a process of their own.

In the server's process they would slow the very answers that they are timing.
"""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial

from ..design import Design
from ..store.participants import Participant
from ..workers.jobs import Bench
from .page import Traffic
from .participant import take_part


@dataclass(frozen=True)
class Crowd:
    design: Design
    links: list[tuple[Participant, str]]
    realtime: bool
    at_once: int
    reviewing: bool = False

    def run(self, bench: Bench) -> list[Traffic]:
        with ThreadPoolExecutor(self.at_once) as threads:
            one = partial(take_part, self.design, realtime=self.realtime, reviewing=self.reviewing)
            futures = [threads.submit(one, participant, link) for participant, link in self.links]
            task = "Reviewing" if self.reviewing else "Rehearsing"
            bench.progress(task, 0, len(futures))
            for done, _ in enumerate(as_completed(futures), start=1):
                bench.progress(task, done, len(futures))
        return [future.result() for future in futures]
