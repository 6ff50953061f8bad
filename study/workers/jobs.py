"""What a worker can be asked to do. A job is sent to the worker, and run there."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ... import engines
from ...engines.lookup.concordance import Concordancer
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


class _Recent[T](OrderedDict[Hashable, T]):
    """Keeps only what was last used."""

    def keep(self, key: Hashable, value: T, limit: int) -> T:
        self[key] = value
        self.move_to_end(key)
        if len(self) > limit:
            self.popitem(last=False)
        return value


@dataclass
class Bench:
    """What a worker holds between jobs. All of it can be built again from a job."""

    progress: Progress
    loaded: dict[EngineChoice, engines.Engine] = field(default_factory=dict)
    learners: _Recent[engines.Engine] = field(default_factory=_Recent)
    predictors: _Recent[engines.Predictor] = field(default_factory=_Recent)
    revisers: _Recent[Reviser] = field(default_factory=_Recent)
    concordancers: dict[Hashable, Concordancer] = field(default_factory=dict)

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
        learner = self.learners.get((choice, lessons[:known]), self.loaded[choice]).fork()
        for source, target in lessons[known:]:
            learner.learn(source, target)
        return self.learners.keep((choice, lessons), learner, MAX_LEARNERS)

    def predictor(self, opened: Opened) -> engines.Predictor:
        predictor = self.predictors.get(opened)
        if predictor is None:
            engine = self.engine(opened.engine, opened.lessons)
            predictor = open_with(engine, opened.source, opened.swaps)
        return self.predictors.keep(opened, predictor, MAX_PREDICTORS)

    def reviser(self, opened: Opened) -> Reviser:
        reviser = self.revisers.get(opened) or reviser_of(self.engine(opened.engine), opened.source)
        return self.revisers.keep(opened, reviser, MAX_PREDICTORS)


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
