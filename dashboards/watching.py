"""Keeping the results up to date with the stores, away from the threads that answer the browser."""

import itertools
import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from .. import analysis
from ..analysis import Results, Store
from ..study.protocol.reading import PROTOCOL_FILE
from ..study.store.columns import analysing
from ..study.store.designs import all_designs
from ..texts.errors import InputError
from .datasets import Dataset
from .emulating import Emulated, fill_in, remember
from .figures.style import Mark, nth_mark

POLL_S = 0.5

logger = logging.getLogger(__name__)


class Watcher:
    """Other threads read `datasets` and `problem`, which are replaced whole and never altered."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.datasets = self._list()
        self.problem = ""
        if not self.datasets and not any(Path(path, PROTOCOL_FILE).exists() for path in paths):
            raise InputError(
                f"There is no study in {', '.join(map(str, paths))}. "
                "Give a study's folder or its .sqlite file."
            )
        self._marks: dict[str, Mark] = {}
        self._emulated: dict[str, Emulated] = {}
        self._analysed: dict[str, tuple[Store, int]] = {}
        self._revisions = itertools.count(1)
        self._stop = threading.Event()

    @property
    def state(self) -> list[str]:
        """Equal for as long as there is nothing new to show."""
        return [self.problem, *(f"{each.key} {each.revision}" for each in self.datasets)]

    @contextmanager
    def running(self) -> Iterator[None]:
        threads = [
            threading.Thread(target=work, daemon=True) for work in (self._watch, self._emulate)
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stop.set()
            for thread in threads:
                thread.join(timeout=5)

    def refresh(self) -> None:
        """Analyse again whatever has changed."""
        try:
            listed = self._list()
        except (InputError, OSError) as error:
            self.problem, self.datasets, self._analysed = str(error), (), {}
            return
        earlier = {each.key: each for each in self.datasets}
        self.problem, self.datasets = "", tuple(earlier.get(each.key, each) for each in listed)
        self._analysed = {key: basis for key, basis in self._analysed.items() if key in earlier}
        for fresh in listed:
            emulated = self._emulated.get(fresh.key)
            basis = fresh.store, emulated.number if emulated else 0
            if self._analysed.get(fresh.key) != basis:
                self._publish(self._analyse(fresh, emulated))
                self._analysed[fresh.key] = basis

    def _list(self) -> tuple[Dataset, ...]:
        datasets = []
        for kind, stores in analysis.find_stores(*self._paths).items():
            seen = Counter[str]()
            for store in stores:
                seen[store.study] += 1
                number = seen[store.study]
                name = store.study if number == 1 else f"{store.study} ({number})"
                datasets.append(Dataset(f"{kind}:{name}", name, store))
        return tuple(datasets)

    def _analyse(self, dataset: Dataset, emulated: Emulated | None) -> Dataset:
        path = dataset.store.path
        try:
            results = analysis.load(path, emulate=False, progress=self._go_on)
            with analysing(path) as db:
                protocols = [design.protocol for design in all_designs(db).values()]
        except CancelledError:
            raise
        except Exception as error:
            return replace(dataset, problem=_explain(error))
        marks = {
            name: self._marks.setdefault(name, nth_mark(len(self._marks)))
            for protocol in protocols
            for name in protocol.conditions
        }
        if emulated and emulated.secret == dataset.store.secret:
            results = fill_in(results, emulated)
        title = protocols[-1].title if protocols else ""
        return replace(dataset, results=results, marks=marks, title=title)

    def _publish(self, new: Dataset) -> None:
        def renewed(old: Dataset) -> Dataset:
            return replace(
                new, revision=old.revision if _alike(old, new) else next(self._revisions)
            )

        self.datasets = tuple(renewed(old) if old.key == new.key else old for old in self.datasets)

    def _watch(self) -> None:
        with suppress(CancelledError):
            while not self._stop.is_set():
                started = time.monotonic()
                self.refresh()
                # At most half a core, since the study may be running on this machine.
                self._stop.wait(max(POLL_S, time.monotonic() - started))

    def _emulate(self) -> None:
        tried: dict[str, int] = {}
        with suppress(CancelledError):
            while not self._stop.wait(POLL_S):
                for each in self.datasets:
                    pending = each.results and each.results.pending_emulations
                    if pending and tried.get(each.key) != each.revision:
                        tried[each.key] = each.revision
                        self._emulate_one(each)

    def _emulate_one(self, dataset: Dataset) -> None:
        assert dataset.results
        try:
            results, failure = analysis.load(dataset.store.path, progress=self._go_on), ""
        except CancelledError:
            raise
        except Exception as error:
            results, failure = dataset.results, _explain(error)
        number = next(self._revisions)
        self._emulated[dataset.key] = remember(results, dataset.store.secret, number, failure)

    def _go_on(self, *progress: object) -> None:
        if self._stop.is_set():
            raise CancelledError


def _explain(error: Exception) -> str:
    """A thread that died of it would leave old figures on the page, and no word of why."""
    if isinstance(error, InputError):
        return str(error)
    logger.error("The analysis failed.", exc_info=error)
    return f"The analysis failed with {type(error).__name__}. The terminal has the details."


def _alike(old: Dataset, new: Dataset) -> bool:
    before, after = (
        (each.title, each.marks, each.problem, each.store.has_data, each.results is None)
        for each in (old, new)
    )
    pairs = zip(_tables(old.results), _tables(new.results), strict=True)
    return before == after and all(one.equals(other) for one, other in pairs)


def _tables(results: Results | None) -> list[pd.DataFrame]:
    values = vars(results).values() if results else ()
    return [value for value in values if isinstance(value, pd.DataFrame)]
