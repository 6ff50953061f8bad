"""A data set's tables, brought up to date by reading only the participants who have changed."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from .. import analysis
from ..analysis import Results, Settings, Store
from ..analysis.latency import count_waits
from ..analysis.model import Log
from ..analysis.questionnaires.additions import with_additions
from ..analysis.tables import blank_texts
from ..analysis.thresholds import sweep
from ..texts.progress import Progress
from .datasets import Dataset

_revisions = itertools.count()


class Tables(NamedTuple):
    """With `Dataset.basis` and `Dataset.stamps` as they were before the store was read."""

    by_name: Mapping[str, pd.DataFrame]
    basis: str
    stamps: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Snapshot:
    results: Results
    """Before any filter or exclusion rule."""
    tables: Tables
    """Those of the results as recorded, and `swept` and `waits`."""
    logs: list[Log]
    """Kept only where one participant cannot be read apart from the others."""
    revision: int = field(default_factory=lambda: next(_revisions))
    _last_read: dict[str, list[Log]] = field(default_factory=dict)

    def lacking_esr(self, *reasons: str) -> list[str]:
        """The participants who have a segment without an emulated KSR for one of these reasons."""
        return list(dict.fromkeys(name for name, note in self._esr_notes if note in reasons))

    @cached_property
    def _esr_notes(self) -> list[list[str]]:
        notes = self.results.segments[["participant", "esr_note"]]
        return notes.drop_duplicates().to_numpy().tolist()

    def logs_of(self, participant: str, store: Store) -> list[Log]:
        """The latest are kept, since replays mostly go on with the same participant."""
        logs = self.logs or self._last_read.get(participant)
        if logs is None:
            settings = self.results.settings
            logs = list(analysis.read_logs(store, settings=settings, only={participant}))
            self._last_read.clear()
            self._last_read[participant] = logs
        return logs


def take(
    dataset: Dataset,
    settings: Settings,
    earlier: Tables | None,
    *,
    emulate: Collection[str] = (),
    progress: Progress,
) -> Snapshot:
    """The participants in `emulate` are read in any case, and their emulated KSR worked out."""
    if not dataset.roster or (earlier and earlier.basis != dataset.basis):
        earlier = None
    changed = dataset.stamps.items() - (earlier.stamps.items() if earlier else ())
    only = {name for name, _ in changed} | set(emulate) if dataset.roster else None
    if earlier and not only:
        return _unchanged(dataset, settings, earlier._replace(stamps=dataset.stamps))
    logs, swept, waits = [], [], []

    def note(log: Log) -> None:
        swept.append(sweep(log, settings))
        waits.append(count_waits(log))
        if dataset.roster is None:
            logs.append(log)

    results = analysis.load(
        dataset.store,
        settings=settings,
        emulate=bool(emulate),
        only=only,
        each_log=note,
        progress=progress,
    )
    own = {name: each for name, each in vars(results).items() if isinstance(each, pd.DataFrame)}
    tables = own | {"swept": pd.concat(swept), "waits": pd.concat(waits)}
    if earlier and only is not None:
        order = {name: place for place, name in enumerate(dataset.stamps)}
        tables = {
            name: _merged(name, earlier.by_name[name], table, only, order)
            for name, table in tables.items()
        }
    results = replace(results, **{name: tables[name] for name in own})
    if only is not None:
        results = with_additions(replace(results, notes=[]))  # They were about only some.
    return Snapshot(results, Tables(tables, dataset.basis, dataset.stamps), logs)


def _unchanged(dataset: Dataset, settings: Settings, tables: Tables) -> Snapshot:
    store = dataset.store
    own = {each.name for each in fields(Results)} & tables.by_name.keys()
    results = Results(
        **{name: tables.by_name[name] for name in own},
        settings=settings,
        simulated=store.simulated,
        notes=[],
        stores={store.study: store.path},
    )
    return Snapshot(with_additions(results), tables, [])


def _merged(
    name: str, old: pd.DataFrame, new: pd.DataFrame, read: set[str], order: dict[str, int]
) -> pd.DataFrame:
    if name == "choices":
        return pd.concat([old, new]).drop_duplicates(ignore_index=True)
    if "participant" not in new:
        return new
    parts = [each for each in (old[~old["participant"].isin(read)], new) if len(each)]
    both = blank_texts(pd.concat(parts or [new]))
    return both.sort_values(
        "participant", key=lambda names: names.map(order), kind="stable", ignore_index=True
    )
