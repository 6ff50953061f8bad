"""Time: its measures, the lengths of pauses, learning, and what the thresholds do."""

import pandas as pd

from ...analysis import ENTRIES
from ...analysis.measures.pareto import pareto
from ...analysis.thresholds import SWEEPS, at_each_value
from ..blocks import Blocks, beside, cards, definitions, graph, nothing, remark, sheet
from ..figures.effects import by_threshold
from ..figures.learning import learning_curves
from ..figures.pauses import pareto_chart
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, PERCENT, Unit
from .absence import when_fitted
from .exclusions import THRESHOLD_LABELS, thresholds_sheet
from .measures import Topic, draw_choice
from .models import RATIO_COLUMNS
lazy from ...analysis.statistics.comparison import Comparison

MAIN = ("fdur_per_source_word_ms", "fdur_ms", "tdur_ms", "kdur_ms")
MORE = (
    *("words_per_hour", "characters_per_second", "typing_speed_cpm", "revisits", "waiting_ms"),
    *("away_ms", "pauses_with_ends", "pauses_between_edits", "pause_to_word_ratio_with_ends"),
    *("pause_ratio_with_ends", "average_pause_ratio_with_ends", "own_pauses_with_ends"),
    *("pauses_in_words", "pauses_between_words", "production_units", "bursts", "burst_length"),
)
_SECONDS = Unit("s", 1, 1000)
_FORMS = {
    "with_ends": "All gaps between opening, edits and leaving",
    "between_edits": "Only the gaps between two edits",
}


def draw(selection: Selection) -> Blocks:
    topics = {
        "pauses": Topic("Pauses", _pauses, ("pauses_with_ends",)),
        "learning": Topic("Learning curves", _learning, ("position",)),
        "thresholds": Topic("Thresholds", _thresholds, ("pauses_with_ends",)),
    }
    return draw_choice(selection, [*MAIN, *topics], topics, MORE)


def _pauses(selection: Selection) -> Blocks:
    table, look = pareto(selection.results.gap_lengths, selection.segments), selection.look()
    columns = [
        *text_columns("condition"),
        Column("from_ms", "From", _SECONDS),
        Column("below_ms", "Below", _SECONDS),
        Column("gaps", "Gaps", COUNT),
        Column("share_of_time", "Share of time", PERCENT),
        Column("cumulative_share", "Cumulative", PERCENT),
    ]
    blocks = [remark("How much of the time lies in gaps of each length, and in all up to that.")]
    for form, title in _FORMS.items():
        if len(rows := selection.in_order(table[table["gap_form"] == form], "condition")):
            drawn = graph(pareto_chart(rows, look), f"pareto-{form}", rows, look.simulated)
            numbers = Table(f"pareto-{form}", rows, columns, look, ["condition", "from_ms"])
            blocks.append(sheet(title, beside(drawn, numbers)))
    return blocks


def _learning(selection: Selection) -> Blocks:
    def curves() -> Blocks:
        findings, look, blocks = selection.findings, selection.look(), []
        for outcome in filter(selection.has, dict.fromkeys([findings.primary, "ksr"])):
            comparison = findings.compare(outcome)
            if len(table := comparison.learning):
                figure = learning_curves(table, comparison.learning_unit, look)
                drawn = graph(figure, f"learning-{outcome}", table, look.simulated)
                explained = definitions({outcome} & set(ENTRIES), selection.settings)
                blocks.append(sheet(comparison.label, drawn, explained))
        return [
            cards(*blocks) if blocks else nothing("There is no curve", "The order is not known.")
        ]

    return when_fitted(selection, "learning", curves)


def _thresholds(selection: Selection) -> Blocks:
    blocks = [thresholds_sheet(selection)]
    for setting in SWEEPS:
        blocks += when_fitted(selection, setting, lambda name=setting: _swept(selection, name))
    return blocks


def _swept(selection: Selection, setting: str) -> Blocks:
    measure, look = SWEEPS[setting].measure, selection.look()
    usual, label = selection.results.compare(measure), THRESHOLD_LABELS[setting]
    title = f"{usual.label}: the effect at each threshold"
    if usual.reason:
        return [sheet(title, remark(usual.reason))]
    moved = at_each_value(usual.rows, selection.snapshot.tables.by_name["swept"], setting)
    effects = pd.concat(
        Comparison(rows, measure, usual.plan).estimates.assign(threshold_ms=ms)
        for ms, rows in moved
    )
    columns = [
        Column("threshold_ms", "Threshold", _SECONDS),
        *RATIO_COLUMNS,
    ]
    parts: Blocks = [Table(f"by-{setting}", effects, columns, look, ["condition", "threshold_ms"])]
    if (effects["ratio"] > 0).any():
        parts.insert(
            0, graph(by_threshold(effects, label, look), f"by-{setting}", effects, look.simulated)
        )
    methods = effects.drop_duplicates("threshold_ms").groupby("method")["threshold_ms"].agg(list)
    ways = [
        f"By {name} at {', '.join(f'{ms / 1000:g}' for ms in each)} s."
        for name, each in methods.items()
    ]
    reasons = map(remark, [*ways * (len(ways) > 1), *filter(None, effects["reason"].unique())])
    return [sheet(title, beside(*parts), *reasons, definitions([measure], selection.settings))]
