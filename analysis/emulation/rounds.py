"""The order in which a corpus's trials are done."""

from collections.abc import Iterator, Sequence

from ...texts.progress import Progress
from .crew import Crew
from .journal import Journal
from .plan import Plan
from .trials import ActiveLearning, ActiveWords, Passive, Record, Trial

_LEARNED_AT_ONCE = 20


class Rounds:
    """Gives each trial with its records, from the journal or else from the crew."""

    def __init__(
        self,
        crew: Crew[Trial, list[Record]],
        journal: Journal,
        plan: Plan,
        engines: int,
        size: int,
        progress: Progress,
    ) -> None:
        self._crew, self._journal, self._progress, self._size = crew, journal, progress, size
        checks = [(engine, each) for engine in range(engines) for each in plan.thresholds]
        modes = (False, True) if plan.learn else (False,)
        self._independent = [
            *(
                Passive(e, mode, row)
                for e in range(engines)
                for mode in modes
                for row in range(size)
            ),
            *(ActiveWords(*check, row) for check in checks for row in range(size)),
        ]
        self._courses = checks if plan.learn else []
        self.total = len(self._independent) + size * len(self._courses)
        """Counted in records, as is `resumed`."""
        self.resumed = self._done = 0

    def __iter__(self) -> Iterator[tuple[Trial, list[Record]]]:
        yield from self._finish(self._independent)
        learned: dict[tuple[int, float], list[int]] = {course: [] for course in self._courses}
        for start in range(0, self._size, _LEARNED_AT_ONCE):
            block = start, start + _LEARNED_AT_ONCE
            trials = [ActiveLearning(*key, *block, tuple(rows)) for key, rows in learned.items()]
            for trial, records in self._finish(trials):
                checked = [row for row, record in enumerate(records, start) if record["checked"]]
                learned[trial[:2]] += checked
                yield trial, records

    def _finish(self, trials: Sequence[Trial]) -> Iterator[tuple[Trial, list[Record]]]:
        left = []
        for trial in trials:
            if records := self._journal.get(trial):
                self.resumed += len(records)
                self._done += len(records)
                yield trial, records
            else:
                left.append(trial)
        self._progress("Emulating", self._done, self.total)
        for trial, records in self._crew.run(left):
            self._journal.add(trial, records)
            self._done += len(records)
            self._progress("Emulating", self._done, self.total)
            yield trial, records
