"""What a worker can be asked to do. A job is sent to the worker, and run there."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ... import engines
from ...engines.lookup.concordance import Concordancer
from ...engines.recent import Recent
from ...engines.revising.interface import Reviser, reviser_of
from ...engines.terminology import Swap, open_with
from ...texts.progress import Progress
from ..design import FrozenEngine
from ..learning import Lesson
from ..offers import Shown, show
from ..protocol.conditions import Condition

MAX_PREDICTORS = 128
MAX_LEARNERS = 128


@dataclass(frozen=True)
class EngineChoice:
    spec: str
    source: str
    target: str
    folder: Path


@dataclass(frozen=True)
class Opened:
    """A segment as the engine of one visit has it."""

    engine: EngineChoice
    lessons: tuple[Lesson, ...]
    source: str
    swaps: tuple[Swap, ...] = ()


class Bench:
    """What a worker holds between jobs. All of it can be built again from a job."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.loaded: dict[EngineChoice, engines.Engine] = {}
        self.learners = Recent[Hashable, engines.Engine](MAX_LEARNERS)
        self.predictors = Recent[Opened, engines.Predictor](MAX_PREDICTORS)
        self.revisers = Recent[Opened, Reviser](MAX_PREDICTORS)
        self.concordancers: dict[Hashable, Concordancer] = {}

    def engine(self, choice: EngineChoice, lessons: tuple[Lesson, ...] = ()) -> engines.Engine:
        if choice not in self.loaded:
            self.loaded[choice] = engines.load(
                choice.spec,
                source=choice.source,
                target=choice.target,
                folder=choice.folder,
                progress=self.progress,
            )
        if not lessons:
            return self.loaded[choice]
        known = next(
            (n for n in range(len(lessons), 0, -1) if (choice, lessons[:n]) in self.learners), 0
        )
        learner = (self.learners.get((choice, lessons[:known])) or self.loaded[choice]).fork()
        for source, target in lessons[known:]:
            learner.learn(source, target)
        self.learners[choice, lessons] = learner
        return learner

    def predictor(self, opened: Opened) -> engines.Predictor:
        choice, lessons, source = opened.engine, opened.lessons, opened.source
        return self.predictors.fetch(
            opened, lambda: open_with(self.engine(choice, lessons), source, opened.swaps)
        )

    def reviser(self, opened: Opened) -> Reviser:
        return self.revisers.fetch(
            opened, lambda: reviser_of(self.engine(opened.engine), opened.source)
        )


class Job[Result](Protocol):
    def run(self, bench: Bench) -> Result: ...


@dataclass(frozen=True)
class Load:
    """Load an engine and say what it is."""

    engine: EngineChoice

    def run(self, bench: Bench) -> FrozenEngine:
        loaded = bench.engine(self.engine)
        return FrozenEngine(spec=self.engine.spec, identity=loaded.identity, remote=loaded.remote)


@dataclass(frozen=True)
class Translate:
    engine: EngineChoice
    source: str

    def run(self, bench: Bench) -> str:
        return bench.engine(self.engine).translate(self.source)


@dataclass(frozen=True)
class Prepare:
    """Get ready for a segment. A memory also gives its match, or none, by the segment's source."""

    engine: EngineChoice
    source: str

    def run(self, bench: Bench) -> dict[str, engines.Match | None]:
        engine = bench.engine(self.engine)
        engine.prepare(self.source)
        return {self.source: engine.match(self.source)} if engine.has_matches else {}


@dataclass(frozen=True)
class Suggest:
    opened: Opened
    condition: Condition
    prefix: str
    rest: str
    rewrite: bool
    rejected: tuple[str, ...]

    def run(self, bench: Bench) -> Shown:
        return show(
            bench.predictor(self.opened),
            self.condition,
            self.prefix,
            self.rest,
            rewrite=self.rewrite,
            rejected=self.rejected,
        )


class Forget:
    """Drop all that came from participants, after a withdrawal."""

    def run(self, bench: Bench) -> None:
        bench.learners.clear()
        bench.predictors.clear()
        bench.revisers.clear()
