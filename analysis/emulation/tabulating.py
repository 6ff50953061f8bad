"""From the records of a corpus's trials to tables."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ...texts.segments import Segment
from .active import is_doubtful
from .bootstrap import interval, p_value, resampled_sums
from .findings import Findings
from .measures import MEASURES, QUALITY, Measure, score_texts
from .plan import Plan
from .trials import ActiveWords, Passive, Record, Trial

_CURVE = ("ksr", "ksmr", "wsr", "wpa")
_MOST_BLOCKS = 20
_SMALLEST_BLOCK = 10
_INTERVAL = ["low", "high"]
_COLUMNS = {
    "comparisons": [
        "measure",
        "between",
        "within",
        "first",
        "second",
        "difference",
        *_INTERVAL,
        "p",
    ],
    "learning_curve": [
        *("engine", "measure", "first_segment", "last_segment"),
        *("fixed", "learning", "difference", *_INTERVAL),
    ],
    "active": ["engine", "mode", "threshold", "segments_checked", "wsr", "ksmr", *QUALITY],
}

Row = dict[str, Any]


@dataclass(frozen=True)
class Outcomes:
    engines: list[str]
    segments: dict[int, Segment]
    """By their number in the corpus."""
    language: str
    plan: Plan
    trials: list[tuple[Trial, list[Record]]]

    def score(self, texts: pd.Series) -> tuple[pd.DataFrame, dict[str, str]]:
        references = [segment.references for segment in self.segments.values()]
        return score_texts(texts.tolist(), references, self.language)


class _Figure:
    """A measure over some segments."""

    def __init__(self, rows: pd.DataFrame, measure: Measure) -> None:
        self._counts, self._formula = measure.counted(rows), measure.formula
        self._resampled = measure.formula(resampled_sums(self._counts))
        self.value = self._resampled[0]
        self.interval = interval(self._resampled)

    def less(self, other: _Figure) -> Row:
        differences = self._resampled - other._resampled
        p = p_value(other._counts, self._counts, self._formula)
        return {"difference": differences[0], **interval(differences), "p": p}


class _System:
    """One engine, with or without learning."""

    def __init__(self, engine: str, learning: bool, records: pd.DataFrame, of: Outcomes) -> None:
        self.engine, self.name = engine, f"{engine}, learning" if learning else engine
        self.key = {"system": self.name, "engine": engine, "learning": learning}
        self.keystrokes = pd.DataFrame(records.pop("displays").tolist())
        self.latencies = records.pop("latencies_ms")
        scored, self.signatures = of.score(records["mt"])
        counts = records.assign(keystrokes=self.keystrokes.iloc[:, 0]).join(scored)
        self.counts = counts.reindex(columns=counts.columns.union(_all_counts(), sort=False))
        self.figures = {name: _Figure(self.counts, each) for name, each in MEASURES.items()}
        self.ksr = {
            display: _Figure(self.counts.assign(keystrokes=keys), MEASURES["ksr"])
            for display, keys in self.keystrokes.items()
        }


def tabulate(outcomes: Outcomes, settings: dict[str, Any], notes: list[str]) -> Findings:
    runs = _by_run(outcomes.trials)
    systems = [
        _System(outcomes.engines[engine], learning, records, outcomes)
        for (mode, engine, learning), records in runs.items()
        if mode == "passive"
    ]
    fixed = {each.engine: each for each in systems if not each.key["learning"]}
    rows = {
        "summary": [
            system.key | {"measure": name, "value": figure.value} | figure.interval
            for system in systems
            for name, figure in system.figures.items()
        ],
        "displays": [row for system in systems for row in _displays(system)],
        "comparisons": list(_comparisons(systems)),
        "learning_curve": [
            row
            for system in systems
            if system.key["learning"]
            for row in _learning_curve(fixed[system.engine], system, list(outcomes.segments))
        ],
        "active": list(_active(outcomes, runs, fixed)),
    }
    first = systems[0]
    sizes = {name: int(first.counts[name].sum()) for name in ("words", "characters")}
    return Findings(
        **{name: pd.DataFrame(table, columns=_COLUMNS.get(name)) for name, table in rows.items()},
        segments=pd.concat([_segments(each, outcomes) for each in systems], ignore_index=True),
        settings=settings
        | {"segments": len(first.counts), **sizes, "signatures": first.signatures},
        notes=notes,
    )


def _by_run(trials: list[tuple[Trial, list[Record]]]) -> dict[tuple[str, int, Any], pd.DataFrame]:
    """The records in the corpus's order, by mode, engine, and learning or threshold."""
    runs: dict[tuple[str, int, Any], list[Record]] = defaultdict(list)
    for trial, records in sorted(trials, key=lambda pair: pair[0][:3]):
        kinds = {Passive: "passive", ActiveWords: "words"}
        runs[kinds.get(type(trial), "learning"), trial[0], trial[1]] += records
    return {key: pd.DataFrame(records) for key, records in runs.items()}


def _all_counts() -> list[str]:
    return list(dict.fromkeys(count for measure in MEASURES.values() for count in measure.counts))


def _displays(system: _System) -> Iterator[Row]:
    for display, figure in system.ksr.items():
        times = [ms for timed in system.latencies for ms in timed.get(display, [])]
        median, p95 = np.percentile(times, [50, 95]).round(3)
        latency = {"latency_median_ms": median, "latency_p95_ms": p95, "calls_timed": len(times)}
        yield system.key | {"display": display, "ksr": figure.value} | figure.interval | latency


def _comparisons(systems: list[_System]) -> Iterator[Row]:
    def named(*names: object) -> Row:
        return dict(zip(_COLUMNS["comparisons"], names, strict=False))

    for first, second in combinations(systems, 2):
        names = first.name, second.name
        for display, ksr in first.ksr.items():
            yield named("ksr", "systems", display, *names) | second.ksr[display].less(ksr)
        for name, figure in first.figures.items():
            other = second.figures[name]
            if name != "ksr" and not np.isnan(other.value - figure.value):
                yield named(name, "systems", "", *names) | other.less(figure)
    for system in systems:
        (first, baseline), *others = system.ksr.items()
        for display, ksr in others:
            yield named("ksr", "displays", system.name, first, display) | ksr.less(baseline)


def _learning_curve(fixed: _System, learning: _System, numbers: list[int]) -> Iterator[Row]:
    blocks = min(_MOST_BLOCKS, len(numbers) // _SMALLEST_BLOCK) or 1
    for name in _CURVE:
        for rows in np.array_split(np.arange(len(numbers)), blocks):
            without, with_learning = (
                _Figure(system.counts.iloc[rows], MEASURES[name]) for system in (fixed, learning)
            )
            yield {
                "engine": fixed.engine,
                "measure": name,
                "first_segment": numbers[rows[0]],
                "last_segment": numbers[rows[-1]],
                "fixed": without.value,
                "learning": with_learning.value,
            } | with_learning.less(without)


def _active(
    outcomes: Outcomes, runs: dict[tuple[str, int, Any], pd.DataFrame], fixed: dict[str, _System]
) -> Iterator[Row]:
    typed = pd.Series([segment.references[0] for segment in outcomes.segments.values()])
    for number, engine in enumerate(outcomes.engines):
        passive = fixed[engine].counts
        for mode in ("words", "sentences", "learning"):
            for threshold in outcomes.plan.thresholds:
                if mode == "sentences":
                    done = _checking_sentences(passive, typed, threshold)
                elif (done := runs.get((mode, number, threshold))) is None:
                    continue
                scored, _ = outcomes.score(done["text"])
                sums = (
                    done.drop(columns="text").sum().reindex(["checked", "word_strokes", "actions"])
                )
                yield {
                    "engine": engine,
                    "mode": mode,
                    "threshold": threshold,
                    "segments_checked": sums["checked"] / len(done),
                    "wsr": sums["word_strokes"] / passive["words"].sum(),
                    "ksmr": sums["actions"] / passive["characters"].sum(),
                } | {name: MEASURES[name].of(scored) for name in QUALITY}


def _checking_sentences(passive: pd.DataFrame, typed: pd.Series, threshold: float) -> pd.DataFrame:
    """An engine that does not learn is the same whatever is checked, so nothing need run again."""
    checked = pd.Series([is_doubtful(each, threshold) for each in passive["confidence"]])
    return pd.DataFrame(
        {
            "checked": checked,
            "text": typed.where(checked, passive["mt"]),
            "word_strokes": passive["word_strokes"] * checked,
            "actions": (passive["character_strokes"] + passive["mouse_actions"]) * checked,
        }
    )


def _segments(system: _System, outcomes: Outcomes) -> pd.DataFrame:
    counts, segments = system.counts, outcomes.segments.values()
    figures = {
        name: counts[name] if name in counts else measure.formula(measure.counted(counts))
        for name, measure in MEASURES.items()
    }
    texts = {
        "source": [segment.source for segment in segments],
        "reference": [segment.references[0] for segment in segments],
        "mt": counts["mt"],
    }
    parts = [
        pd.DataFrame(system.key | {"segment": list(outcomes.segments)} | figures | texts),
        counts.drop(columns=[*figures, *texts], errors="ignore"),
        system.keystrokes.iloc[:, 1:].add_prefix("keystrokes: "),
    ]
    return pd.concat(parts, axis=1)
