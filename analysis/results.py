"""The finished tables of an analysis, and the folder that they are written to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ..texts.errors import InputError
from . import aids
from .codebook import INFERRED_VISITS, codebook, methods
from .csv_files import write_csv
from .emulation.run import PENDING
from .folders import replacing
from .measures.pareto import pareto
from .measures.wording import signatures
from .questionnaires import summaries as questionnaires
from .review.columns import DEFINITIONS as OF_REVIEWS
from .settings import Settings
from .statistics import columns
from .statistics.plan import Plan, read_protocols
from .summaries import summarize
lazy from .questionnaires.opinions import Opinions
lazy from .review.findings import ReviewFindings
lazy from .statistics.comparison import Comparison
lazy from .statistics.covariates import gather
lazy from .statistics.findings import Findings, check_names
lazy from .statistics.methods import describe_statistics

# These bring scipy, for which the measures alone should not wait.

SETTINGS_FILE = "settings.json"


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """docs/analysis.md describes the tables. A missing number is NaN, and a missing text ""."""

    segments: pd.DataFrame
    sessions: pd.DataFrame
    participants: pd.DataFrame
    participant_counts: pd.DataFrame
    answers: pd.DataFrame
    choices: pd.DataFrame
    scores: pd.DataFrame
    settings: Settings
    simulated: bool
    notes: list[str]
    """What the user should be told: that this is a rehearsal, what is left out, and why."""
    exclusions: pd.DataFrame = field(default_factory=pd.DataFrame)
    gap_lengths: pd.DataFrame = field(default_factory=pd.DataFrame)
    term_uses: pd.DataFrame = field(default_factory=pd.DataFrame)
    queries: pd.DataFrame = field(default_factory=pd.DataFrame)
    added_terms: pd.DataFrame = field(default_factory=pd.DataFrame)
    stores: Mapping[str, Path] = field(default_factory=dict)
    """The file of each study that was run with tprlab, which holds its protocol."""

    def __repr__(self) -> str:
        """A notebook shows this, and so the notes that a command would print."""
        people = f"{'simulated ' * self.simulated}participants"
        size = f"{len(self.segments):,} segments, {len(self.participants):,} {people}"
        return "\n".join([f"Results: {size}", *self.notes])

    @property
    def pending_emulations(self) -> int:
        """The segments whose emulated KSR the engine has yet to be run for."""
        return int((self.segments["esr_note"] == PENDING).sum())

    @cached_property
    def plans(self) -> dict[str, Plan]:
        """By study."""
        studies = [*self.participants["study"].unique(), *self.segments["study"].unique()]
        return {
            name: Plan(self.settings.analysis, read_protocols(self.stores.get(name)))
            for name in dict.fromkeys([*studies, *self.stores] or [""])
        }

    @cached_property
    def findings(self) -> dict[str, Findings]:
        """By study. No model is fitted until its figures are asked for."""
        found = {}
        for study, plan in self.plans.items():
            tables = (self.segments, self.participants, self.answers, self.scores)
            names = [*plan.options.covariates, *plan.options.moderators]
            segments = gather(names, *(table[table["study"] == study] for table in tables))
            found[study] = Findings(study, segments, plan)
        check_names(list(found.values()))
        return found

    def compare(self, outcome: str, study: str | None = None) -> Comparison:
        if study is None and len(self.findings) == 1:
            (study,) = self.findings
        if study not in self.findings:
            raise InputError(f"Name one of the studies: {', '.join(self.findings)}.")
        return self.findings[study].compare(outcome)

    @property
    def comparisons(self) -> list[Comparison]:
        """Those that are made by default, each study's primary outcome first."""
        return [each for study in self.findings.values() for each in study.comparisons]

    @property
    def effects(self) -> pd.DataFrame:
        return self._of_comparisons("effects")

    def _of_comparisons(self, name: str) -> pd.DataFrame:
        return pd.concat([getattr(each, name) for each in self.comparisons], ignore_index=True)

    @cached_property
    def opinions(self) -> Opinions:
        return Opinions(self.answers, self.scores, list(self.findings.values()))

    @cached_property
    def reviews(self) -> dict[str, ReviewFindings]:
        """By study, for those that have a review."""
        found = {study: ReviewFindings(self, study) for study in self.stores}
        return {study: each for study, each in found.items() if each.settings}

    def _of_reviews(self, statistics: bool) -> dict[str, pd.DataFrame]:
        parts = [each.tables(statistics=statistics) for each in self.reviews.values()]
        names = parts[0] if parts else ()
        return {n: pd.concat([part[n] for part in parts], ignore_index=True) for n in names}

    def tables(self, *, statistics: bool = True, empty: bool = True) -> dict[str, pd.DataFrame]:
        """Every table and summary, by the name of its file. Without `empty`, those with rows."""
        tables = {
            "segments": self.segments,
            "sessions": self.sessions,
            "participants": self.participants,
            "participant_counts": self.participant_counts,
            "exclusions": self.exclusions,
            "by_condition": summarize(self.segments, "condition"),
            "by_participant": summarize(self.segments, ["participant", "condition"]),
            "by_document": summarize(self.segments, ["document", "condition"]),
            "signatures": signatures(self.segments),
            "answers": self.answers,
            "answer_counts": questionnaires.count_answers(self.answers, self.choices),
            "answer_summary": questionnaires.summarize_answers(self.answers),
            "rankings": questionnaires.summarize_rankings(self.answers),
            "free_text": questionnaires.free_text(self.answers),
            "scores": self.scores,
            "score_summary": questionnaires.summarize_scores(self.scores),
        }
        tables |= aids.for_writing(
            {name: getattr(self, name) for name in aids.NAMES}, self.segments
        )
        if len(self.gap_lengths.columns):
            tables["gap_lengths"] = self.gap_lengths
            tables["pareto"] = pareto(self.gap_lengths, self.segments)
        inferred = self._statistics() if statistics else {}
        tables, inferred, reviewed = (
            {name: table for name, table in some.items() if empty or len(table)}
            for some in (tables, inferred, self._of_reviews(statistics))
        )
        meanings = [codebook(tables, self.settings), columns.codebook(inferred)]
        meanings.append(columns.codebook(reviewed, OF_REVIEWS))
        return tables | inferred | reviewed | {"codebook": pd.concat(meanings, ignore_index=True)}

    def _statistics(self) -> dict[str, pd.DataFrame]:
        names = ("effects", "means", "coefficients", "variances", "own_effects", "moderation")
        return {name: self._of_comparisons(name) for name in (*names, "learning")} | {
            "answer_tests": self.opinions.tests,
            "reliability": self.opinions.reliability,
            "perceived_speed": self.opinions.perceived_speed,
        }

    def record(self, *, statistics: bool = True) -> dict[str, Any]:
        """What settings.json says of the tables."""
        inferred = bool(self.sessions["inferred_visits"].any())
        record = {
            "simulated": self.simulated,
            "settings": self.settings.as_written(),
            "methods": methods(self.settings) + f" {INFERRED_VISITS}" * inferred,
            "notes": self.notes,
        }
        if statistics:
            record["statistics"] = {
                study: {"methods": describe_statistics(each), "notes": each.notes}
                for study, each in self.findings.items()
            }
        if self.reviews:
            record["reviews"] = {
                study: {"methods": each.methods, "notes": each.notes}
                for study, each in self.reviews.items()
            }
        return record

    def write(self, out: str | Path, *, statistics: bool = True) -> list[Path]:
        """Write the tables that have rows to a folder, in place of all from an earlier run."""
        tables = self.tables(statistics=statistics, empty=False)
        with replacing(Path(out), SETTINGS_FILE) as folder:
            folder.record = self.record(statistics=statistics)
            for name, table in tables.items():
                write_csv(table, folder.file(f"{name}.csv"))
        return folder.files
