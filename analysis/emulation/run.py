"""Running the ideal typist, with each engine put back as it stood."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from typing import Any

from ... import engines
from ...engines import Predictor
from ...engines.terminology import open_with
from ...study.offers import show
from ...study.store.ideal_keystrokes import Kept
from ...study.typist import ideal_keystrokes
from ...texts.errors import InputError
from ...texts.progress import Progress
from .crew import Crew, all_cores
from .pupil import Pupil
from .task import Emulation, Keep, LoggedSuggestion, UsedEngine

Outcome = int | str
"""The ideal typist's keystrokes, or why they are not known."""

PENDING = "not emulated yet"
ENGINE_GONE = "the engine cannot be loaded"
ENGINE_CHANGED = "the engine is not the one that the study used"
ENGINE_FAILED = "the engine failed"
OTHER_SUGGESTIONS = "the engine no longer gives the suggestions that the log shows"

KEEP_EVERY_S = 30


def emulate_all(
    tasks: Mapping[int, Emulation], *, use_engines: bool, progress: Progress
) -> tuple[dict[int, Outcome], list[str]]:
    """The outcome of each task, and what to tell the user of engines and stores that failed."""
    outcomes: dict[int, Outcome] = {}
    pending: dict[tuple[UsedEngine, Keep | None], list[int]] = defaultdict(list)
    for row, task in tasks.items():
        if task.keystrokes is not None:
            outcomes[row] = task.keystrokes
        elif task.obstacle:
            outcomes[row] = task.obstacle
        elif task.engine is None:
            outcomes[row] = ideal_keystrokes(task.final, task.condition, task.mt, None)
        else:
            outcomes[row] = PENDING
            pending[task.engine, task.keep].append(row)

    errors: set[str] = set()
    done, total = 0, sum(map(len, pending.values()))
    for (used, keep), rows in pending.items() if use_engines else ():
        # In this order an engine mostly has only to go on learning, not to start again.
        rows.sort(key=lambda row: (tasks[row].lessons, tasks[row].source))
        found = _with_engine(used, [(row, tasks[row]) for row in rows], progress)
        with closing(found), closing(_Keeper(keep, errors)) as keeper:
            for row, outcome, error in found:
                outcomes[row] = outcome
                keeper.add(tasks[row], outcome)
                errors.add(error)
                done += 1
                progress("Emulating the ideal typist", done, total)
    return outcomes, sorted(errors - {""})


class _Keeper:
    """Writes to the store now and then, so that a run that is killed loses little."""

    def __init__(self, keep: Keep | None, errors: set[str]) -> None:
        self._keep, self._errors = keep, errors
        self._waiting: list[Kept] = []
        self._due = time.monotonic() + KEEP_EVERY_S

    def add(self, task: Emulation, outcome: Outcome) -> None:
        if task.place and isinstance(outcome, int):
            self._waiting.append((task.place, outcome))
        if time.monotonic() >= self._due:
            self.close()

    def close(self) -> None:
        try:
            if self._keep and self._waiting:
                self._keep(self._waiting)
        except (sqlite3.Error, InputError) as error:
            self._errors.add(
                f"The emulated KSR could not be kept in the store ({error}), so the next analysis "
                "will need the engine again."
            )
        self._waiting, self._due = [], time.monotonic() + KEEP_EVERY_S


def _with_engine(
    used: UsedEngine, tasks: Sequence[tuple[int, Emulation]], progress: Progress
) -> Generator[tuple[int, Outcome, str]]:
    """Each row, its outcome and any error that the engine gave."""
    try:
        engine = engines.load(
            used.spec, source=used.source, target=used.target, folder=used.folder, progress=progress
        )
    except InputError as error:
        yield from ((row, ENGINE_GONE, str(error)) for row, _ in tasks)
        return
    if engine.identity != used.identity:
        yield from ((row, ENGINE_CHANGED, "") for row, _ in tasks)
        return
    with Crew(_Typist(Pupil(used, engine)), 1 if engine.remote else all_cores()) as crew:
        yield from ((row, *result) for (row, _), result in crew.run(tasks))


class _Typist:
    """Keeps a segment open for as long as it is given other participants' versions of it."""

    def __init__(self, pupil: Pupil) -> None:
        self._pupil = pupil
        self._opened: tuple[object, Predictor] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Typist, (self._pupil,)

    def __call__(self, numbered: tuple[int, Emulation]) -> tuple[Outcome, str]:
        _, task = numbered
        # A helper that cannot load the engine must hand the task back, not call it a failure.
        self._pupil.taught()
        try:
            place = task.lessons, task.source, task.swaps
            if self._opened is None or self._opened[0] != place:
                engine = self._pupil.taught(task.lessons)
                self._opened = place, open_with(engine, task.source, task.swaps)
            return _emulate(task, self._opened[1]), ""
        except InputError as error:
            return ENGINE_FAILED, str(error)


def _emulate(task: Emulation, predictor: Predictor) -> Outcome:
    if not all(_still_gives(task, predictor, logged) for logged in task.shown):
        return OTHER_SUGGESTIONS
    return ideal_keystrokes(task.final, task.condition, task.mt, predictor)


def _still_gives(task: Emulation, predictor: Predictor, logged: LoggedSuggestion) -> bool:
    shown = show(predictor, task.condition, logged.prefix, logged.rest)
    return next(iter(shown.options), "") == logged.text
