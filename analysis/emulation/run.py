"""Running the ideal typist, with each engine put back as it stood."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ... import engines
from ...engines import Engine, Predictor
from ...study.learning import Lesson
from ...study.offers import show
from ...study.typist import ideal_keystrokes
from ...texts.errors import InputError
from ...texts.progress import Progress
from .cache import Cache
from .task import Emulation, LoggedSuggestion, UsedEngine

Outcome = int | str
"""The ideal typist's keystrokes, or why they are not known."""

PENDING = "not emulated yet"
ENGINE_GONE = "the engine cannot be loaded"
ENGINE_CHANGED = "the engine is not the one that the study used"
ENGINE_FAILED = "the engine failed"
OTHER_SUGGESTIONS = "the engine no longer gives the suggestions that the log shows"


def emulate_all(
    tasks: Mapping[int, Emulation], *, use_engines: bool, progress: Progress
) -> tuple[dict[int, Outcome], list[str]]:
    """The outcome of each task, and the errors that engines gave."""
    folders = {task.engine.folder for task in tasks.values() if task.engine}
    caches = {folder: Cache(folder) for folder in folders}
    outcomes: dict[int, Outcome] = {}
    pending: dict[UsedEngine, list[int]] = defaultdict(list)
    for row, task in tasks.items():
        if task.obstacle:
            outcomes[row] = task.obstacle
        elif task.engine is None:
            outcomes[row] = ideal_keystrokes(task.final, task.condition, task.mt, None)
        elif (cached := caches[task.engine.folder].get(task.key())) is not None:
            outcomes[row] = cached
        else:
            outcomes[row] = PENDING
            pending[task.engine].append(row)

    errors: list[str] = []
    done, total = 0, sum(map(len, pending.values()))
    for used, rows in pending.items() if use_engines else ():
        # In this order an engine mostly has only to go on learning, not to start again.
        rows.sort(key=lambda row: (tasks[row].lessons, tasks[row].source))
        cache = caches[used.folder]
        found = _with_engine(used, [tasks[row] for row in rows], errors, progress)
        try:
            for row, outcome in zip(rows, found, strict=True):
                outcomes[row] = outcome
                if isinstance(outcome, int):
                    cache.add(tasks[row].key(), outcome)
                done += 1
                progress("Emulating the ideal typist", done, total)
        finally:
            cache.save()
    return outcomes, list(dict.fromkeys(errors))


def _with_engine(
    used: UsedEngine, tasks: Sequence[Emulation], errors: list[str], progress: Progress
) -> Iterator[Outcome]:
    try:
        untaught = engines.load(
            used.spec, source=used.source, target=used.target, folder=used.folder, progress=progress
        )
    except InputError as error:
        errors.append(str(error))
        yield from [ENGINE_GONE] * len(tasks)
        return
    if untaught.identity != used.identity:
        yield from [ENGINE_CHANGED] * len(tasks)
        return

    engine, learned = untaught, ()
    for task in tasks:
        try:
            engine, learned = _taught(untaught, engine, learned, task.lessons), task.lessons
            yield _emulate(task, engine.open(task.source))
        except InputError as error:
            errors.append(str(error))
            engine, learned = untaught, ()
            yield ENGINE_FAILED


def _taught(
    untaught: Engine, engine: Engine, learned: tuple[Lesson, ...], lessons: tuple[Lesson, ...]
) -> Engine:
    """An engine that has learned just `lessons`, going on from `engine` where that can be done."""
    if not lessons:
        return untaught
    if not learned or lessons[: len(learned)] != learned:
        engine, learned = untaught.fork(), ()
    for source, target in lessons[len(learned) :]:
        engine.learn(source, target)
    return engine


def _emulate(task: Emulation, predictor: Predictor) -> Outcome:
    if not all(_still_gives(task, predictor, logged) for logged in task.shown):
        return OTHER_SUGGESTIONS
    return ideal_keystrokes(task.final, task.condition, task.mt, predictor)


def _still_gives(task: Emulation, predictor: Predictor, logged: LoggedSuggestion) -> bool:
    shown = show(predictor, task.condition, logged.prefix, logged.rest)
    return next(iter(shown.options), "") == logged.text
