"""Every table of one study's reviews. Each is worked out when it is first asked for."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..statistics.outcomes import TIMES
from . import sentences
from .agreement import agreement, aspects
from .columns import shaped
from .criteria import CRITERIA
from .effects import effects, extent, slopes
from .joining import ruled_out, turned, with_segments
from .judgements import read_judgements
lazy from ..results import Results

Row = dict[str, Any]
Topic = tuple[str, str]
"""A review's name and one of its criteria."""

_TEXT = ["participant", "condition", "document", "segment", "target_language", "source", "text"]
_JUDGEMENT = ["review", "reviewer", "card"]


class ReviewFindings:
    """docs/review.md describes the tables. The judgements are read from the study's store."""

    def __init__(self, results: Results, study: str) -> None:
        people = results.participants["participant"]
        prefix = f"{study}/" * bool(people.str.startswith(f"{study}/").any())
        self._judged = read_judgements(results.stores[study], prefix)
        self._head = {"study": study, "simulated": results.simulated}
        self._rules, plan = results.settings.exclude, results.plans[study]
        self._segments = segments = results.segments[results.segments["study"] == study]
        self.settings = self._judged.reviews
        self.time = next((name for name in TIMES if segments[name].notna().any()), TIMES[0])
        self.all_conditions = list(
            dict.fromkeys([*plan.all_conditions(segments), *self._judged.systems])
        )
        """In an order that no option changes."""
        self._baseline = baseline = plan.options.baseline
        self._conditions = sorted(self.all_conditions, key=lambda name: name != baseline)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """In a pair, the baseline is the condition that comes first, wherever it was shown."""
        rows = self._shaped("reviews", self._judged.scores, excluded=False)
        ranks = {name: rank for rank, name in enumerate(self._conditions)}
        rows = turned(rows, rows["baseline"].map(ranks) > rows["condition"].map(ranks))
        rows, others = self._joined(rows), self._joined(turned(rows))
        sides = [*_TEXT, "baseline", "baseline_participant"]
        return rows.assign(
            excluded=rows["excluded"] | (others["excluded"] & (rows["baseline"] != "")),
            unit=rows.groupby(["review", *sides]).ngroup() + 1.0,
        )

    def _joined(self, rows: pd.DataFrame) -> pd.DataFrame:
        rows = with_segments(rows, self._segments, self.time)
        return rows.assign(excluded=rows["excluded"] | ruled_out(rows, self._rules))

    @cached_property
    def errors(self) -> pd.DataFrame:
        rows = self._shaped("review_errors", self._judged.errors, excluded=False)
        own = self.scores.loc[self.scores["criterion"] == "penalty"]
        joined = rows[_JUDGEMENT].merge(own, how="left", on=_JUDGEMENT)
        return rows.assign(session=joined["session"], excluded=joined["excluded"].astype(bool))

    @cached_property
    def progress(self) -> pd.DataFrame:
        return self._shaped("review_progress", self._judged.progress)

    @cached_property
    def topics(self) -> dict[Topic, pd.DataFrame]:
        """The judgements that count, with the reviews in the protocol's order."""
        kept = self.scores[~self.scores["excluded"]]
        found = dict(iter(kept.groupby(["review", "criterion"])))
        order = [(review, criterion) for review in self.settings for criterion in CRITERIA]
        return {topic: found[topic] for topic in order if topic in found}

    def label(self, topic: Topic) -> str:
        return sentences.title(*topic, self.settings[topic[0]].kind)

    def labels(self, table: pd.DataFrame) -> list[str]:
        return [
            self.label(topic) for topic in zip(table["review"], table["criterion"], strict=True)
        ]

    @staticmethod
    def about(topic: Topic, table: pd.DataFrame) -> pd.DataFrame:
        """A table's rows for one topic."""
        return table[(table["review"] == topic[0]) & (table["criterion"] == topic[1])]

    @cached_property
    def _texts(self) -> dict[Topic, pd.DataFrame]:
        """The judgements with a number for each text. A pair counts for both of its texts."""
        found = {}
        for topic, rows in self.topics.items():
            if topic[1] == "preference":
                rows = pd.concat([rows, self._joined(turned(rows))])
            found[topic] = rows.assign(text_number=rows.groupby(_TEXT).ngroup().to_numpy())
        return found

    @cached_property
    def means(self) -> pd.DataFrame:
        found = []
        for topic, rows in self._texts.items():
            for condition in self._present(rows):
                own = rows[rows["condition"] == condition]
                texts = own.groupby("text_number")[["score", "amount", "length"]].mean()
                pooled = texts["amount"].sum() / (texts["length"].sum() or np.nan)
                figures = {"mean": texts["score"].mean(), "sd": texts["score"].std()}
                figures |= {"pooled": CRITERIA[topic[1]].scale * pooled, "texts": len(texts)}
                found.append(_named(topic) | {"condition": condition} | figures | extent(own))
        return self._shaped("review_means", found)

    @cached_property
    def categories(self) -> pd.DataFrame:
        """Every category that was used, in every condition."""
        found, marked = [], self.errors[~self.errors["excluded"]]
        for (review, criterion), rows in self.topics.items():
            errors = marked[(marked["review"] == review) & (criterion == "penalty")]
            for (dimension, category), own in errors.groupby(["dimension", "category"]):
                for condition in self._present(rows):
                    points = own.loc[own["condition"] == condition, "penalty"]
                    words = rows.loc[rows["condition"] == condition, "source_words"].sum()
                    found.append(
                        _named((review, criterion))
                        | {"condition": condition, "dimension": dimension}
                        | {"category": category, "errors": len(points), "penalty": points.sum()}
                        | {"per_100_words": 100 * len(points) / words}
                    )
        return self._shaped("review_categories", found)

    @cached_property
    def effect_rows(self) -> list[Row]:
        return self._of_topics(effects)

    @cached_property
    def effects(self) -> pd.DataFrame:
        return self._shaped("review_effects", self.effect_rows)

    @cached_property
    def _agreements(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        overall, pairs = [], []
        for topic, rows in self.topics.items():
            errors = self.errors[self.errors["review"] == topic[0]]
            for whole, parts in map(agreement, aspects(rows, errors, topic[1])):
                overall.append(_named(topic) | whole)
                pairs += [_named(topic) | part for part in parts]
        return self._shaped("review_agreement", overall), self._shaped("review_kappas", pairs)

    @property
    def agreement(self) -> pd.DataFrame:
        return self._agreements[0]

    @property
    def kappas(self) -> pd.DataFrame:
        return self._agreements[1]

    @cached_property
    def speed(self) -> pd.DataFrame:
        """Each author in each condition, over those of their texts that were judged."""
        found = []
        for topic, rows in self._texts.items():
            timed = rows[rows["time_ms"].notna()]
            texts = timed.groupby(["participant", "condition", "text_number"])
            own = texts[["score", "time_ms", "source_words"]].mean().groupby(level=[0, 1])
            figures = {"pace_ms": own["time_ms"].sum() / own["source_words"].sum()}
            figures |= {"mean": own["score"].mean(), "texts": own.size()}
            found += pd.DataFrame(figures).reset_index().assign(**_named(topic)).to_dict("records")
        return self._shaped("review_speed", found, time_measure=self.time)

    @cached_property
    def slope_rows(self) -> list[Row]:
        return self._of_topics(slopes)

    @cached_property
    def slopes(self) -> pd.DataFrame:
        return self._shaped("review_slopes", self.slope_rows, time_measure=self.time)

    @property
    def methods(self) -> list[str]:
        """A paragraph for each review that has any judgement."""
        found = []
        for name, rows in self.scores[~self.scores["excluded"]].groupby("review", sort=False):
            judgements = len(rows.drop_duplicates(_JUDGEMENT))
            counts = rows["reviewer"].nunique(), rows["unit"].nunique(), judgements
            criteria = [CRITERIA[criterion] for criterion in rows["criterion"].unique()]
            parts = [sentences.of_procedure(self.settings[str(name)], *counts)]
            found.append(" ".join([*parts, *(f"{c.label}: {c.definition}" for c in criteria)]))
        return found

    @property
    def summary(self) -> list[str]:
        """The results in words."""
        scores = self.agreement[(self.agreement["aspect"] == "score")].dropna(subset="alpha")
        alphas = zip(self.labels(scores), scores["alpha"], strict=True)
        agreed = "; ".join(f"{label} " + f"{a:z.2f}".replace("-", "−") for label, a in alphas)
        agreement = [f"Agreement (Krippendorff's alpha): {agreed}."] * bool(agreed)
        return [*self.effects["sentence"], *self.slopes["sentence"], *agreement, *self.notes]

    @property
    def notes(self) -> list[str]:
        waiting = self.progress["dealt"].sum() - self.progress["judged"].sum()
        left_out = len(self.scores[self.scores["excluded"]].drop_duplicates(_JUDGEMENT))
        counts = {
            "Texts or pairs that reviewers hold and have not judged": waiting,
            "Judgements left out with their segments or by a rule": left_out,
            "Judgements left out as impossible answers": self._judged.invalid,
        }
        notes = [f"{what}: {count:,.0f}." for what, count in counts.items() if count]
        if self._baseline not in ("", *self.all_conditions):
            notes.append(f'The baseline "{self._baseline}" is no condition or system here.')
        return notes

    def tables(self, *, statistics: bool) -> dict[str, pd.DataFrame]:
        tables = {
            "reviews": self.scores,
            "review_errors": self.errors,
            "review_progress": self.progress,
            "review_means": self.means,
            "review_categories": self.categories,
            "review_agreement": self.agreement,
            "review_kappas": self.kappas,
            "review_speed": self.speed,
        }
        if statistics:
            tables |= {"review_effects": self.effects, "review_slopes": self.slopes}
        return tables

    def _of_topics(self, tests: Callable[..., Iterable[Row]]) -> list[Row]:
        return [
            row
            for topic, rows in self.topics.items()
            for row in tests(rows, self._conditions, self.label(topic))
        ]

    def _present(self, rows: pd.DataFrame) -> list[str]:
        return [name for name in self._conditions if (rows["condition"] == name).any()]

    def _shaped(self, name: str, rows: list[Any], **every_row: Any) -> pd.DataFrame:
        return shaped(name, rows, {**self._head, **every_row})


def _named(topic: Topic) -> Row:
    return {"review": topic[0], "criterion": topic[1]}
