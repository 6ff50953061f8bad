"""The rows of one data set that pass the filters: all that a page is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..analysis import Results, summarize
from .figures.style import Look, Mark
from .view import View


@dataclass(frozen=True)
class Selection:
    results: Results
    marks: Mapping[str, Mark]
    view: View

    @cached_property
    def segments(self) -> pd.DataFrame:
        return self._passing(self.results.segments)

    @cached_property
    def sessions(self) -> pd.DataFrame:
        return self._passing(self.results.sessions)

    @cached_property
    def participants(self) -> pd.DataFrame:
        table = self.results.participants
        if self.view.condition or self.view.document:
            return table[table["participant"].isin(self.sessions["participant"])]
        return table[table["participant"].isin(self.view.participant or table["participant"])]

    @cached_property
    def answers(self) -> pd.DataFrame:
        return self._passing_or_general(self.results.answers)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self._passing_or_general(self.results.scores)

    @cached_property
    def counted(self) -> pd.DataFrame:
        """The segments that no flag excludes."""
        return self.segments[~self.segments["excluded"]]

    def has(self, measure: str) -> bool:
        return bool(self.counted[measure].notna().any())

    def summary(self, by: str, *measures: str) -> pd.DataFrame:
        """The analysis's own summary, for each value of `by` in each condition."""
        return self.in_order(summarize(self.segments, [by, "condition"], measures), by)

    def in_order(self, table: pd.DataFrame, by: str) -> pd.DataFrame:
        """Conditions as the protocol has them, and participants as they were enrolled."""
        orders: dict[str, Sequence[str]] = {
            "condition": list(self.marks),
            "participant": self.results.participants["participant"].tolist(),
        }

        def ranks(column: pd.Series) -> pd.Series:
            order = orders.get(str(column.name))
            return column.map({name: rank for rank, name in enumerate(order)}) if order else column

        keys = list(dict.fromkeys([by, "condition"]))
        return table.sort_values(keys, key=ranks, kind="stable")

    def look(self, measure: str = "") -> Look:
        """Where suggestions were shown, HTER goes by another name."""
        names = {}
        if measure == "hter":
            named = self.segments[self.segments["hter_label"] != ""]
            labels = named.groupby("condition")["hter_label"].first()
            names = {str(name): f"{name} ({label})" for name, label in labels.items()}
        return Look(self.marks, self.results.simulated, names)

    def _passing(self, table: pd.DataFrame) -> pd.DataFrame:
        for name, values in self.view.filters.items():
            table = table[table[name].isin(values)]
        return table

    def _passing_or_general(self, table: pd.DataFrame) -> pd.DataFrame:
        """An answer about no one condition or document stays for as long as its author does."""
        for name, values in self.view.filters.items():
            table = table[table[name].isin([*values, ""])]
        return table[table["participant"].isin(self.participants["participant"])]
