"""One outcome's effects, the model behind them, and its diagnostics."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ...analysis.statistics.outcomes import USUAL
from ..blocks import Blocks, beside, cards, definitions, graph, picker, remark, sheet
from ..figures import diagnostics
from ..figures.effects import forest, own_effects
from ..figures.style import Look
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import NUMBER, P_VALUE, RATIO, Unit
from .absence import no_segments, when_fitted
lazy from ...analysis.statistics.comparison import Comparison

_FINE = Unit(digits=3)
RATIO_COLUMNS = [
    *text_columns("condition", "baseline"),
    Column("ratio", "Ratio", RATIO),
    Column("lower", "From", Unit("95%", 2)),
    Column("upper", "To", Unit("95%", 2)),
    Column("p", "p", P_VALUE),
]
_EFFECTS = [
    *RATIO_COLUMNS,
    Column("p_holm", "Holm's p", P_VALUE),
    Column("df", "df", NUMBER),
    Column("by_participant_ratio", "By participant", Unit("ratio", 2)),
    Column("by_participant_p", "By participant", Unit("p", 3, least=P_VALUE.least)),
    Column("unflagged_ratio", "Without flagged", Unit("ratio", 2)),
    Column("unflagged_p", "Without flagged", Unit("p", 3, least=P_VALUE.least)),
]
_COEFFICIENTS = [
    *text_columns("term"),
    Column("estimate", "Estimate", _FINE),
    Column("se", "SE", _FINE),
    Column("df", "df", Unit(digits=1)),
    Column("t", "t", RATIO),
    Column("p", "p", P_VALUE),
]
_VARIANCES = [
    *text_columns("grouping", "term"),
    Column("other_term", "With"),
    Column("sd", "SD", _FINE),
    Column("correlation", "Correlation", RATIO),
]


def draw(selection: Selection) -> Blocks:
    if selection.counted.empty:
        return [no_segments(selection)]
    options = selection.plan.options
    named = list(filter(None, [options.primary, *options.outcomes]))
    outcomes = (
        [*named, *filter(selection.has, USUAL)]
        if options.primary
        else [*filter(selection.has, USUAL), *named]
    )
    labels = {name: ENTRIES[name].label if name in ENTRIES else name for name in outcomes}
    chosen = selection.view.show if selection.view.show in labels else next(iter(labels), USUAL[0])
    return [
        picker(selection.view, labels, chosen),
        definitions({chosen} & set(ENTRIES), selection.settings),
        *when_fitted(selection, ("model", chosen), lambda: _sheets(selection, chosen)),
    ]


def _sheets(selection: Selection, outcome: str) -> Blocks:
    comparison, look = selection.results.compare(outcome), selection.look()
    if comparison.reason:
        return [sheet("Effects", remark(f"No conditions can be compared. {comparison.reason}"))]
    effects, own = comparison.effects, comparison.own_effects
    sentences = map(html.Li, [*effects["sentence"], *comparison.moderation["sentence"]])
    figures = [
        graph(draw(table, look), f"{outcome}-{name}", table, look.simulated)
        for name, draw, table in (("effects", forest, effects), ("own-effects", own_effects, own))
        if (table["ratio"] > 0).any()
    ]
    found = sheet(
        f"Effects ({comparison.role}, {comparison.method})",
        html.Ul(list(sentences), className="sentences"),
        beside(*figures),
        _table("effects", effects, _EFFECTS, look, "condition", "baseline"),
        *map(remark, comparison.notes),
    )
    return [found, *_model(comparison, look)]


def _model(comparison: Comparison, look: Look) -> Blocks:
    if not comparison.formula:
        return []
    tables = beside(
        _table("coefficients", comparison.coefficients, _COEFFICIENTS, look, "term"),
        _table("variances", comparison.variances, _VARIANCES, look, "grouping", "term"),
    )
    rows, name = diagnostics.with_quantiles(comparison.residuals), comparison.outcome
    spread = graph(diagnostics.residuals(rows, look), f"{name}-residuals", rows, look.simulated)
    shape = graph(
        diagnostics.normal_quantiles(rows, look), f"{name}-quantiles", rows, look.simulated
    )
    return [
        sheet("The model", html.Code(comparison.formula), tables),
        cards(
            sheet("Residuals", spread, remark("They should form an even band around 0.")),
            sheet("Normal quantiles", shape, remark("They should lie near the dotted line.")),
        ),
    ]


def _table(
    name: str, rows: pd.DataFrame, columns: list[Column], look: Look, *keys: str
) -> Component:
    known = [each for each in columns if rows[each.name].notna().any()]
    return Table(name, rows, known, look, ["outcome", *keys])
