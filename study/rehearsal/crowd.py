"""All simulated participants, as a job for a process of their own.

In the server's process they would slow the very answers that they are timing.
"""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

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

    def run(self, bench: Bench) -> list[Traffic]:
        with ThreadPoolExecutor(self.at_once) as threads:
            futures = [
                threads.submit(take_part, self.design, participant, link, realtime=self.realtime)
                for participant, link in self.links
            ]
            bench.progress("Rehearsing", 0, len(futures))
            for done, _ in enumerate(as_completed(futures), start=1):
                bench.progress("Rehearsing", done, len(futures))
        return [future.result() for future in futures]
