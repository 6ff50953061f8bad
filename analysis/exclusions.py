"""Applying flags and the analyst's rules to finished tables, and counting what each removes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..study.protocol.settings import nearest
from ..texts.errors import InputError
from .flags import FLAGS
from .measures.entry import fill_in
from .measures.table import MEASURES
from .rules import Rule
from .settings import Settings
from .statistics.numbers import as_numbers, odd_cell
from .summaries import sum_sessions
from .tables import typed_table
lazy from .results import Results

COLUMNS = [
    ("excluded_by", "text", "The first flag or rule that leaves the segment out."),
    ("rule", "text", "A flag that excludes, or one of the analyst's rules, in the order applied."),
    ("reason", "text", "The flag's definition, or the reason that the analyst gave."),
    ("matched", "segments", "The segments that it holds for, whether or not already left out."),
    ("removed", "segments", "Those of them that no earlier flag or rule had left out."),
    ("remaining", "segments", "The segments that are still kept after it."),
    ("participants_removed", "participants", "The participants whose last kept segment it took."),
    ("answers_removed", "answers", "The rows that it took out of the questionnaires' answers."),
]

_TYPES = {name: "str" if unit == "text" else int for name, unit, _ in COLUMNS[1:]}
_OF_ANSWERS = ("study", "group", "participant", "session", "condition", "document")
_NOTE = "Left out of the summaries"
_MANY = 5
_IDLE = "The exclusion rule"


def select(results: Results, settings: Settings, *, sums: bool = True) -> Results:
    """The results under the rules of these settings. No row leaves `segments`.

    Answers that a rule takes out are gone, so give results to which no rule has been applied.
    Without `sums`, the sessions count their segments and have no measures.
    """
    segments, answers, scores = results.segments, results.answers, results.scores
    people = pd.factorize(segments["participant"])[0]
    kept, causes = np.ones(len(segments), dtype=bool), np.full(len(segments), "", dtype=object)
    rows, notes = [], [note for note in results.notes if not note.startswith((_NOTE, _IDLE))]
    for name, reason, rule in _steps(segments, settings):
        matched = matches(rule, segments, kept)
        removed, answered, had = matched & kept, len(answers), len(np.unique(people[kept]))
        kept, causes[removed] = kept & ~matched, name
        if rule.column in _OF_ANSWERS:
            answers, scores = _unanswered(rule, answers), _unanswered(rule, scores)
        gone = had - len(np.unique(people[kept]))
        counts = (matched.sum(), removed.sum(), kept.sum(), gone, answered - len(answers))
        rows.append(dict(zip(_TYPES, (name, reason, *counts), strict=True)))
        notes += _idle_values(rule, results)

    segments = segments.assign(excluded=~kept, excluded_by=pd.array(causes, dtype="str"))
    if not kept.all():
        parts = ", ".join(f"{row['rule']}: {row['removed']}" for row in rows if row["removed"])
        # Losses on one side only can tilt a comparison.
        hit, left = (segments["condition"][each].unique() for each in (~kept, kept))
        lopsided = len(hit) == 1 < len(left) and (~kept).sum() >= _MANY and hit[0] in left
        where = f", all in {hit[0]}" if lopsided else ""
        notes.append(f"{_NOTE}: {(~kept).sum()} of {len(kept)} segments ({parts}){where}.")
    return replace(
        results,
        segments=segments,
        sessions=_summed(results.sessions, segments, sums),
        answers=answers,
        scores=scores,
        exclusions=typed_table(rows, _TYPES),
        settings=settings,
        notes=notes,
    )


def stated(settings: Settings) -> str:
    """The rules as a sentence for a paper, or nothing if there are none."""
    rules = [f"{rule} ({rule.reason})" if rule.reason else str(rule) for rule in settings.exclude]
    return f"Segments were also left out where {'; where '.join(rules)}." if rules else ""


def _steps(segments: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, str, Rule]]:
    raised = {name for flags in segments["flags"].unique() for name in flags.split()}
    for name, flag in FLAGS.items():
        if flag.excludes and name in raised:
            yield name, fill_in(flag.template, settings), Rule(column="flags", values=(name,))
    for rule in settings.exclude:
        _check(rule, segments)
        yield str(rule), rule.reason, rule


def _check(rule: Rule, segments: pd.DataFrame) -> None:
    for column in (rule.column, *rule.per):
        if column not in segments:
            remedy = nearest(column, segments.columns)
            remedy = remedy if len(remedy) < 100 else "Give a column of segments.csv."
            raise InputError(f'{_IDLE} "{rule}" names no column "{column}". {remedy}')
    for name in (*rule.values, *rule.other_than) if rule.column == "flags" else ():
        if name not in FLAGS:
            raise InputError(f'{_IDLE} "{rule}" names no flag "{name}". {nearest(name, FLAGS)}')


def matches(rule: Rule, table: pd.DataFrame, kept: np.ndarray) -> np.ndarray:
    matched = np.zeros(len(table), dtype=bool)
    if rule.values:
        matched |= _among(rule, table[rule.column], rule.values)
    if rule.other_than:
        matched |= ~_among(rule, table[rule.column], rule.other_than)
    if (rule.above, rule.below, rule.deviations) != (None, None, None):
        figures = _numbers(rule, table[rule.column])
        matched |= figures > (np.inf if rule.above is None else rule.above)
        matched |= figures < (-np.inf if rule.below is None else rule.below)
        if rule.deviations:
            groups = [table[name].to_numpy() for name in ("study", *rule.per)]
            grouped = pd.Series(np.where(kept, figures, np.nan)).groupby(groups, dropna=False)
            mean, sd = (grouped.transform(name).to_numpy() for name in ("mean", "std"))
            matched |= (np.abs(figures - mean) - rule.deviations * sd).round(9) > 0
    return matched & (table["session"] == rule.session).to_numpy() if rule.session else matched


def _among(rule: Rule, column: pd.Series, values: Sequence[str]) -> np.ndarray:
    if rule.column == "flags":
        values = [flags for flags in column.unique() if set(flags.split()) & set(values)]
    elif pd.api.types.is_numeric_dtype(column):
        return np.isin(column.to_numpy(dtype=float), _numbers(rule, pd.Series(values)))
    return column.isin(values).to_numpy()


def _numbers(rule: Rule, column: pd.Series) -> np.ndarray:
    if not pd.api.types.is_numeric_dtype(column):
        truths = column.str.lower().map({"true": "1", "false": "0"})
        column = column.where(truths.isna(), truths)
    numbers = as_numbers(column)
    if numbers is None:
        raise InputError(f'{_IDLE} "{rule}" needs numbers, but meets "{odd_cell(column)}".')
    return numbers.to_numpy()


def _unanswered(rule: Rule, answers: pd.DataFrame) -> pd.DataFrame:
    """A question about no one condition or document stays, whichever of them is left out."""
    if rule.column not in answers or rule.deviations:
        return answers
    matched = matches(rule, answers, np.ones(len(answers), dtype=bool))
    return answers[~matched | (answers[rule.column] == "")].reset_index(drop=True)


def _idle_values(rule: Rule, results: Results) -> Iterator[str]:
    """A slip such as P3 for P03 would otherwise leave the wrong data in without a word."""
    named = [(rule.column, value) for value in (*rule.values, *rule.other_than)]
    for column, value in [*named, *[("session", rule.session)] * bool(rule.session)]:
        tables = [each for each in (results.segments, results.participants) if column in each]
        # Without segments, it may be a system or a document of a table under review.
        known = len(results.segments) or column in results.participants
        if (
            column in _OF_ANSWERS
            and known
            and not any((each[column] == value).any() for each in tables)
        ):
            yield f'{_IDLE} "{rule}" names "{value}", which is no {column} in these data.'


def _summed(sessions: pd.DataFrame, segments: pd.DataFrame, measured: bool) -> pd.DataFrame:
    names, excluded = sessions["session"], segments["excluded"]
    counts = {
        column: segments["session"][rows].value_counts().reindex(names, fill_value=0).to_numpy()
        for column, rows in {"segments": ~excluded, "excluded_segments": excluded}.items()
    }
    outdated = [*counts, *(entry.name for entry in MEASURES)]
    counted = sessions.drop(columns=outdated, errors="ignore").assign(**counts)
    return counted.join(sum_sessions(segments), on="session") if measured else counted
