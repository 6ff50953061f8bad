"""Fixing the MT that prefers terms and the assistant's model, and trying every aid once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ...engines import EngineError
from ...engines.assistant import Assistant, assistant_address
from ...engines.terminology import swapped
from ...texts.progress import Progress
from ..design import Design
from ..freezing import for_each
from ..workers.jobs import EngineChoice, Opened, Prepare
from ..workers.pool import Pool, Worker
from .jobs import FindOptions, Search, Steer
from .resources import Steering


def freeze_aids(
    design: Design, folder: Path, earlier: Sequence[Design], pool: Pool, progress: Progress
) -> Design:
    """For a design whose engines are frozen."""
    protocol, frozen = design.protocol, {}
    for target, resources in design.resources.items():
        group, steered = next(each for each in protocol.groups if design.target(each) == target), {}
        for name, engine in design.engines[target].items():
            choice = EngineChoice(engine.spec, protocol.source, target, folder)
            users = {key: each for key, each in protocol.conditions.items() if each.engine == name}
            if any(design.steers(group, condition) for condition in users):
                steered[name] = _steer(design, name, choice, earlier, pool, progress)
            if any(each.phrase_options for each in users.values()):
                _try_options(name, Opened(choice, (), next(iter(engine.mt))), pool)
        for corpus in resources.corpora.values():
            progress("Indexing the corpus", 0, 1)
            job = Search(corpus, folder, (protocol.source, target))
            with ThreadPoolExecutor() as threads:
                list(threads.map(partial(Worker.call, job=job), pool.workers))
            progress("Indexing the corpus", 1, 1)
        frozen[target] = resources.model_copy(update={"steered": steered})
    models = {spec: Assistant(assistant_address(spec)).check() for spec in protocol.assistants}
    return design.model_copy(update={"resources": frozen, "assistant_models": models})


def _steer(
    design: Design,
    name: str,
    choice: EngineChoice,
    earlier: Sequence[Design],
    pool: Pool,
    progress: Progress,
) -> dict[str, Steering]:
    """What was frozen earlier, for the same engine and terms, is kept as it is."""
    target = choice.target
    terms, identity = design.resources[target].terms, design.engines[target][name].identity
    kept = {
        source: steering
        for old in earlier
        if target in old.resources
        for engine, steered in old.resources[target].steered.items()
        if old.engines[target][engine].identity == identity
        for source, steering in steered.items()
        if old.resources[target].terms[source] == terms.get(source)
    }

    def places(sources: Sequence[str]) -> dict[str, str]:
        return {source: f'The segment "{source[:60]}"' for source in sources}

    told = partial(progress, "Translating with the terms")
    missing = places([source for source in terms if source not in kept])
    kept |= for_each(lambda each: Steer(choice, tuple(terms[each]), each), missing, pool, told)
    changed = places([swapped(source, kept[source].swaps) for source in terms])
    for_each(partial(Prepare, choice), changed, pool, told)
    return {source: kept[source] for source in terms}


def _try_options(name: str, opened: Opened, pool: Pool) -> None:
    try:
        pool.workers[0].call(FindOptions(opened, ()))
    except EngineError as error:
        problem = f'The engine "{name}" gives no translation options. Turn off "phrase_options".'
        raise EngineError(f"{problem} {error}") from None
