"""The statistics of the questionnaires, for every study."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from ..statistics.columns import shaped
from ..statistics.findings import Findings
from .perceived_speed import against_measured, felt_fastest
from .rank_tests import compare_ratings
from .scales import reliability

Rows = Iterable[dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Opinions:
    answers: pd.DataFrame
    scores: pd.DataFrame
    studies: Sequence[Findings]

    def _table(
        self, name: str, rows: Callable[[Findings, pd.DataFrame, pd.DataFrame], Rows]
    ) -> pd.DataFrame:
        found = []
        for each in self.studies:
            answers, scores = (t[t["study"] == each.study] for t in (self.answers, self.scores))
            if len(answers):
                head = {"study": each.study, "simulated": answers["simulated"].iloc[0]}
                found += [head | row for row in rows(each, answers, scores)]
        return shaped(name, found)

    @cached_property
    def tests(self) -> pd.DataFrame:
        def rows(study: Findings, answers: pd.DataFrame, scores: pd.DataFrame) -> Rows:
            return compare_ratings(answers, scores, study.plan.conditions(answers))

        return self._table("answer_tests", rows)

    @cached_property
    def reliability(self) -> pd.DataFrame:
        def rows(study: Findings, answers: pd.DataFrame, scores: pd.DataFrame) -> Rows:
            return reliability(answers, scores, study.plan.options.scales)

        return self._table("reliability", rows)

    @cached_property
    def perceived_speed(self) -> pd.DataFrame:
        def rows(study: Findings, answers: pd.DataFrame, _: pd.DataFrame) -> Rows:
            options = study.plan.options
            if not options.speed_question:
                return []
            felt = felt_fastest(answers, options, study.plan.conditions(study.segments))
            return against_measured(felt, study.compare(study.time).own_figures)

        return self._table("perceived_speed", rows)
