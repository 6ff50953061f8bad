"""Fixing a design's MT and engine identities before anyone sees them."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..engines import EngineError
from ..texts.progress import Progress
from .design import Design, FrozenEngine
from .protocol.model import for_target
from .workers.jobs import EngineChoice, Job, Load, Prepare, Translate
from .workers.pool import Pool


def freeze(
    design: Design, folder: Path, earlier: Iterable[Design], pool: Pool, progress: Progress
) -> Design:
    """The design with each engine's own translations. Those frozen earlier are kept as they are."""
    protocol = design.protocol
    known = [(t, e) for old in earlier for t, named in old.engines.items() for e in named.values()]
    frozen: dict[str, dict[str, FrozenEngine]] = {}
    for target, documents in design.documents.items():
        frozen[target] = {}
        for name in protocol.used_engines:
            spec = for_target(protocol.engines[name], target)
            choice = EngineChoice(spec, protocol.source, target, folder)
            loaded = _load_everywhere(choice, pool, progress)
            kept = {
                source: mt
                for language, engine in known
                if (language, engine.identity) == (target, loaded.identity)
                for source, mt in engine.mt.items()
            }
            places = {
                segment.source: f'Segment {number} of "{document}"'
                for document, segments in documents.items()
                for number, segment in enumerate(segments, start=1)
            }
            missing = {source: place for source, place in places.items() if source not in kept}
            translate, prepare = partial(Translate, choice), partial(Prepare, choice)
            kept |= for_each(translate, missing, pool, partial(progress, "Translating the texts"))
            prepared = for_each(prepare, places, pool, partial(progress, "Preparing the texts"))
            matches = {source: match for s in places for source, match in prepared[s].items()}
            mt = {source: kept[source] for source in places}
            frozen[target][name] = loaded.model_copy(update={"mt": mt, "matches": matches})
    return design.model_copy(update={"engines": frozen})


def _load_everywhere(choice: EngineChoice, pool: Pool, progress: Progress) -> FrozenEngine:
    """The first worker downloads and converts; no participant should wait for the others."""
    first, *others = pool.workers
    loaded = first.call(Load(choice), progress)
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda worker: worker.call(Load(choice)), others))
    return loaded


def for_each[Result](
    job: Callable[[str], Job[Result]],
    places: dict[str, str],
    pool: Pool,
    progress: Callable[[int, int], None],
) -> dict[str, Result]:
    results: dict[str, Result] = {}
    sources, size = list(places), len(pool.workers)

    def share(number: int) -> None:
        for source in sources[number::size]:
            try:
                results[source] = pool.workers[number].call(job(source))
            except EngineError as error:
                raise EngineError(f"{places[source]} cannot be translated. {error}") from None
            progress(len(results), len(sources))

    with ThreadPoolExecutor(size) as threads:
        list(threads.map(share, range(size)))
    return results
