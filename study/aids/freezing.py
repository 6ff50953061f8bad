"""Fixing what the aids will show, and trying each of them before a participant does."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...engines.assistant import Assistant, assistant_address
from ...engines.lookup.interface import PhraseOptions
from ...engines.terminology import swapped
from ...texts.progress import Progress
from ..design import Design
from ..freezing import for_each
from ..workers.jobs import EngineChoice, Job, Opened, Prepare
from ..workers.pool import Pool, Worker
from .jobs import FindOptions, Search, Steer
from .resources import Corpus, Steering


def freeze_aids(
    design: Design, folder: Path, earlier: Sequence[Design], pool: Pool, progress: Progress
) -> Design:
    """For a design whose engines are frozen. What was frozen earlier is kept as it is."""
    protocol = design.protocol
    models = {spec: Assistant(assistant_address(spec)).check() for spec in protocol.assistants}
    resources = {target: each.model_copy(deep=True) for target, each in design.resources.items()}
    design = design.model_copy(update={"resources": resources, "assistant_models": models})
    for target, group in {design.target(each): each for each in protocol.groups}.items():
        freezer, own = _Freezer(design, group, folder, earlier, pool, progress), resources[target]
        for name, condition in protocol.conditions.items():
            if (
                condition.engine
                and condition.engine not in own.steered
                and design.steers(group, name)
            ):
                own.steered[condition.engine] = freezer.steer(name)
            if condition.phrase_options:
                own.options[name] = freezer.find_options(name)
        for corpus in own.corpora.values():
            freezer.index(corpus)
    return design


@dataclass
class _Freezer:
    design: Design
    group: str
    folder: Path
    earlier: Sequence[Design]
    pool: Pool
    progress: Progress

    def steer(self, condition: str) -> dict[str, Steering]:
        terms, choice = self.design.resources[self._target].terms, self._engine(condition)

        def steered_in(old: Design) -> dict[str, Steering] | None:
            engine = old.protocol.conditions[condition].engine
            return old.resources[self._target].steered.get(engine or "")

        steered = self._kept(condition, steered_in)
        doing = "Translating with the terms"
        missing = [source for source in terms if source not in steered]
        steered |= self._run(doing, lambda each: Steer(choice, tuple(terms[each]), each), missing)
        changed = [swapped(source, steered[source].swaps) for source in terms]
        self._run(doing, partial(Prepare, choice), changed)
        return {source: steered[source] for source in terms}

    def find_options(self, condition: str) -> dict[str, list[PhraseOptions]]:
        design, group, choice = self.design, self.group, self._engine(condition)

        def job(source: str) -> FindOptions:
            opened = Opened(choice, (), source, design.swaps(group, condition, source))
            return FindOptions(opened, tuple(design.preferred(group, condition, source)))

        found = self._kept(
            condition, lambda old: old.resources[self._target].options.get(condition)
        )
        missing = [source for source in self._sources if source not in found]
        found |= self._run("Finding translation options", job, missing)
        return {source: found[source] for source in self._sources}

    def index(self, corpus: Corpus) -> None:
        self.progress("Indexing the corpus", 0, 1)
        job = Search(corpus, self.folder, (self.design.protocol.source, self._target))
        with ThreadPoolExecutor() as threads:
            list(threads.map(partial(Worker.call, job=job), self.pool.workers))
        self.progress("Indexing the corpus", 1, 1)

    @property
    def _target(self) -> str:
        return self.design.target(self.group)

    @property
    def _sources(self) -> list[str]:
        return [
            each.source for some in self.design.documents[self._target].values() for each in some
        ]

    def _engine(self, condition: str) -> EngineChoice:
        engine = self.design.engine(self.group, condition)
        assert engine
        return EngineChoice(engine.spec, self.design.protocol.source, self._target, self.folder)

    def _kept[Result](
        self, condition: str, part: Callable[[Design], dict[str, Result] | None]
    ) -> dict[str, Result]:
        """By source, from the earlier designs in which the condition had this engine and terms."""

        def basis(design: Design, source: str) -> object:
            engine = design.engine(self.group, condition)
            return engine and engine.identity, design.preferred(self.group, condition, source)

        return {
            source: kept
            for old in self.earlier
            if self.group in old.protocol.groups and condition in old.protocol.conditions
            if old.target(self.group) == self._target and self._target in old.resources
            for source, kept in (part(old) or {}).items()
            if basis(old, source) == basis(self.design, source)
        }

    def _run[Result](
        self, doing: str, job: Callable[[str], Job[Result]], sources: Iterable[str]
    ) -> dict[str, Result]:
        places = {source: f'{doing}: "{source[:60]}"' for source in sources}
        return for_each(job, places, self.pool, partial(self.progress, doing))
