"""The rows of one data set that pass the filters: all that a page is drawn from."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Results, Settings, summarize
from ..analysis.exclusions import select
from ..analysis.model import Log
from ..analysis.statistics.plan import Plan
from ..analysis.tables import rows_where
from ..texts.errors import InputError
from .datasets import Dataset
from .figures.style import Look, Mark, marks_for
from .later import Later
from .snapshots import Snapshot
from .view import View
lazy from ..analysis.statistics.findings import Findings


@dataclass(frozen=True)
class Selection:
    dataset: Dataset
    snapshot: Snapshot
    settings: Settings
    view: View
    later: Later
    _summaries: dict[Hashable, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def results(self) -> Results:
        """As `analyze` has them with these settings: what is filtered out is there, as excluded."""
        return select(self.snapshot.results, self.settings, sums=False)

    @cached_property
    def marks(self) -> dict[str, Mark]:
        if roster := self.dataset.roster:
            return marks_for(roster.conditions)
        segments = self.snapshot.results.segments
        unnamed = [""] if (segments["condition"] == "").any() else []
        return marks_for([*self.plan.all_conditions(segments), *unnamed])

    @cached_property
    def segments(self) -> pd.DataFrame:
        return self._passing(self.results.segments)

    @cached_property
    def sessions(self) -> pd.DataFrame:
        return self._passing(self.results.sessions)

    @cached_property
    def participants(self) -> pd.DataFrame:
        table = self.snapshot.results.participants
        if self.view.condition or self.view.document:
            return table[table["participant"].isin(self.sessions["participant"])]
        return table[table["participant"].isin(self.view.participant or table["participant"])]

    @cached_property
    def waits(self) -> pd.DataFrame:
        return self._passing(self.snapshot.tables.by_name["waits"])

    @cached_property
    def counted(self) -> pd.DataFrame:
        """The segments that no flag or rule excludes."""
        return rows_where(self.segments, ~self.segments["excluded"])

    @property
    def plan(self) -> Plan:
        return next(iter(self.snapshot.results.plans.values()))

    @property
    def findings(self) -> Findings:
        """The statistics, which are slow: ask for them through `slowly`."""
        return next(iter(self.results.findings.values()))

    def has(self, measure: str) -> bool:
        return measure in self.counted and bool(self.counted[measure].count())

    def summary(self, by: str, *measures: str) -> pd.DataFrame:
        """The analysis's own summary, for each value of `by` in each condition."""
        if (by, measures) not in self._summaries:
            summary = summarize(self.segments, [by, "condition"], measures)
            self._summaries[by, measures] = self.in_order(summary, by)
        return self._summaries[by, measures]

    def in_order(self, table: pd.DataFrame, by: str) -> pd.DataFrame:
        """Conditions as the protocol has them, and participants as they were enrolled."""
        orders: dict[str, Sequence[str]] = {
            "condition": list(self.marks),
            "participant": self.snapshot.results.participants["participant"].tolist(),
        }

        def ranks(name: str) -> list[int]:
            values = table[name].tolist()
            order = dict.fromkeys([*orders.get(name, ()), *sorted(set(values))])
            places = {value: place for place, value in enumerate(order)}
            return [places[value] for value in values]

        return table.take(np.lexsort([ranks("condition"), ranks(by)]))

    def look(self, measure: str = "") -> Look:
        """Where suggestions were shown, HTER goes by another name."""
        names = {}
        if measure == "hter":
            named = self.segments[self.segments["hter_label"] != ""]
            labels = named.groupby("condition")["hter_label"].first()
            if (labels != "HTER").any():
                names = {str(name): f"{name} ({label})" for name, label in labels.items()}
        return Look(self.marks, self.results.simulated, names)

    def slowly[Result](self, name: Hashable, work: Callable[[], Result]) -> Result:
        """What `work` gives for these rows. Until it is done, this raises `NotYetError`."""
        key = name, self.dataset.key, self.dataset.basis, repr(self.settings)
        return self.later.get(key, self.snapshot.revision, work)

    def log_of(self, segment: dict[Any, Any]) -> tuple[Log, int]:
        """The log that holds a segment, and its row there."""
        for log in self.snapshot.logs_of(segment["participant"], self.dataset.store):
            same = log.segments["segment"] == segment["segment"]
            for row in log.segments.index[same & (log.of_session("session") == segment["session"])]:
                return log, row
        raise InputError("This segment is no longer in the study.")

    def _passing(self, table: pd.DataFrame) -> pd.DataFrame:
        for name, values in self.view.filters.items():
            table = rows_where(table, table[name].isin(values))
        return table
