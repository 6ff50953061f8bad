"""A paper's table and figures from the tables of an analysis, as the dashboard has them."""

from collections.abc import Sequence

import pandas as pd
from plotly import graph_objects

from ..analysis import ENTRIES, summarize
from ..analysis.statistics.plan import Plan
from ..texts.errors import InputError, quote_all
from .figures import effects as of_effects
from .figures import measures as of_measures
from .figures.style import Figure, Look, marks_for
from .units import summary_unit_of

_FIGURES = ("pooled", "mean_of_participants", "sd_of_participants")


def table(
    segments: pd.DataFrame,
    measures: str | Sequence[str],
    by: str | Sequence[str] = "condition",
    *,
    value: str = "pooled",
) -> pd.DataFrame:
    """A row for each value of `by`, and a column for each measure. Times are in seconds."""
    if value not in _FIGURES:
        raise InputError(f'There is no value "{value}". Choose from {quote_all(_FIGURES)}.')
    summary = summarize(segments, by, measures)
    keys = list(summary.columns[: summary.columns.get_loc("measure")].drop(["study", "simulated"]))
    if summary["study"].nunique() > 1 or not keys:
        keys.insert(0, "study")
    mark = ", simulated" * bool(summary["simulated"].any())
    columns = {}
    for name, rows in summary.groupby("measure", sort=False):
        unit = summary_unit_of(str(name))
        heading = f"{ENTRIES[str(name)].label} ({unit.name}{mark})"
        columns[heading] = rows.set_index(keys)[value] / unit.divisor
    return pd.DataFrame(columns)


def figure(segments: pd.DataFrame, measure: str, by: str = "condition") -> graph_objects.Figure:
    """Bars by condition, with a dot for each participant; or, by any other column, points."""
    look, summary = _look(segments), summarize(segments, [by, "condition"], measure)
    if summary["pooled"].isna().all():
        raise InputError(
            f"There is nothing to draw: no segment that counts has a value for {measure}."
        )
    if by == "condition":
        people = summarize(segments, ["participant", by], measure)
        drawn = of_measures.by_condition(summary, people, measure, look)
    else:
        drawn = of_measures.by_name(summary.astype({by: "str"}), by, measure, look)
    return _plotly(drawn)


def effects_figure(effects: pd.DataFrame) -> graph_objects.Figure:
    """Each ratio with its interval, from any rows of `Results.effects`."""
    if not (effects["ratio"] > 0).any():
        raise InputError(" ".join(["There is no effect to draw.", *effects["reason"].head(1)]))
    return _plotly(of_effects.forest(effects, _look(effects)))


def _plotly(drawn: Figure) -> graph_objects.Figure:
    # Plotly's default template would paint the background blue.
    return graph_objects.Figure(drawn).update_layout(template="none")


def _look(rows: pd.DataFrame) -> Look:
    if len(studies := rows["study"].unique()) > 1:
        raise InputError(f"A figure shows one study. Take the rows of one of {quote_all(studies)}.")
    named = pd.concat([rows[name] for name in ("condition", "baseline") if name in rows])
    conditions = Plan().all_conditions(named.to_frame("condition"))
    return Look(marks_for(conditions), bool(rows["simulated"].any()))
