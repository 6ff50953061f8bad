"""An engine that can be put into any learned state, in this process or in another."""

from collections.abc import Hashable
from typing import Any

from ... import engines
from ...engines import Engine, EngineError
from ...study.learning import Lesson
from .task import UsedEngine


class Pupil:
    def __init__(self, used: UsedEngine, untaught: Engine | None = None) -> None:
        self.used = used
        self._untaught = untaught
        self._learners: dict[Hashable, tuple[Engine, tuple[Lesson, ...]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the engine for itself."""
        return Pupil, (self.used,)

    def taught(self, lessons: tuple[Lesson, ...] = (), course: Hashable = None) -> Engine:
        """The engine after just these lessons. It goes on from the last of the same `course`."""
        untaught = self._untaught = self._untaught or self._load()
        if not lessons:
            return untaught
        # Taken out, so that one that fails halfway through its lessons is not used again.
        engine, learned = self._learners.pop(course, (untaught, ()))
        if not learned or lessons[: len(learned)] != learned:
            engine, learned = untaught.fork(), ()
        for source, target in lessons[len(learned) :]:
            engine.learn(source, target)
        self._learners[course] = engine, lessons
        return engine

    def _load(self) -> Engine:
        spec, identity, source, target, folder = self.used
        engine = engines.load(spec, source=source, target=target, folder=folder)
        if engine.identity != identity:
            raise EngineError(f"{identity} has changed since the emulation began.")
        return engine
