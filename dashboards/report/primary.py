"""The primary outcome: its means, its checks, each participant's effect, and its model."""

from collections.abc import Iterator

import pandas as pd

from ...analysis import ENTRIES, summarize
from ...analysis.statistics.comparison import Comparison
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.observations import MODEL
from ...analysis.statistics.sentences import write_share
from ..figures import diagnostics, learning, measures
from ..figures import effects as figures
from ..figures.style import Look
from ..units import Unit, unit_of
from .blocks import (
    Block,
    Cell,
    Chart,
    Code,
    Heading,
    Table,
    decimals,
    interval,
    p_value,
    ratio,
    written,
)
from .effects import RATIO, SUMMARISED, paired

_TERMS = {
    "log_words": "log_words is the log of the source's words",
    "log_position": "log_position is the log of the segment's place in its session",
    "log_task": "log_task is the log of the task's place in the participant's order",
}


def primary(study: Findings, look: Look) -> Iterator[Block]:
    found = study.comparisons[0]
    if found.rows.empty:
        return
    yield Heading(f"Primary outcome: {found.label}")
    if found.outcome in SUMMARISED:
        groupings = "condition", ["participant", "condition"]
        summaries = (summarize(found.rows, by, [found.outcome]) for by in groupings)
        conditions, people = (
            table.sort_values("condition", key=lambda names: names.map(list(look.marks).index))
            for table in summaries
        )
        caption = f"{found.label} as observed, with no adjustment."
        yield Chart(caption, [measures.by_condition(conditions, people, found.outcome, look)])
    yield _means(found)
    if found.effects["p"].notna().any():
        yield Heading("Checks", 3)
        yield _checks(found)
    yield from _own_effects(found, look)
    if found.learning["position"].nunique() > 1:
        kind = "geometric mean" if found.method == MODEL else "pooled figure"
        caption = (
            f"{found.label} through each condition, as the {kind} of neighbouring segments. "
            "The segments differ along the way, so a trend may be the text's as well as practice."
        )
        yield Chart(caption, [learning.learning_curves(found.learning, found.learning_unit, look)])
    yield from _model(found, look)


def _means(found: Comparison) -> Table:
    unit = unit_of(found.outcome) if found.outcome in ENTRIES else Unit(found.measure.unit, 3)
    kind = found.means["kind"].iloc[0]
    noun = found.crossing.noun
    caption = {
        "marginal mean": f"for a typical {noun}: the model's marginal means, which are geometric",
        "geometric mean": f"for a typical {noun}: geometric means",
        "pooled": "in each condition, pooled",
    }[kind]
    columns: dict[str, Cell] = {
        "Condition": "condition",
        f"Mean ({unit.name})": written("mean", unit.write),
    }
    if found.means["lower"].notna().any():
        columns["95% interval"] = interval(unit.write)
    if found.means["zeros"].any():
        columns["Zeros"] = written("zeros", write_share)
    columns |= {"Participants": "participants", f"{noun.capitalize()}s": "segments"}
    return Table("means", f"{found.label} {caption}.", found.means, columns)


def _checks(found: Comparison) -> Table:
    is_plain = found.model and not found.design.groupings
    rows, method = [], "Linear model" if is_plain else found.method.capitalize()
    for row in paired(found.effects.dropna(subset="p")).to_dict("records"):
        own = {"comparison": row["comparison"]}
        figures = ("ratio", "lower", "upper", "p")
        rows.append(own | {"analysis": method} | {n: row[n] for n in figures})
        if row["flagged_segments"]:
            name = f"Without the {row['flagged_segments']:,.0f} flagged"
            rows.append(own | {"analysis": name} | {n: row[f"unflagged_{n}"] for n in figures})
        test = {n: row[f"by_participant_{n}"] for n in ("ratio", "p")}
        rows.append(own | {"analysis": "t-test by participant"} | test)
    caption = (
        "The effect by other routes. The t-test takes one figure for each participant and "
        "condition, and speaks only for these texts."
    ) + " These p-values are not corrected." * (len(found.effects) > 1)
    columns = {"Comparison": "comparison", "Analysis": "analysis"} | RATIO | {"p": p_value("p")}
    return Table("checks", caption, pd.DataFrame(rows), columns)


def _own_effects(found: Comparison, look: Look) -> Iterator[Block]:
    own = paired(found.own_effects)
    if not (own["ratio"] > 0).any():
        return
    yield Heading("Each participant", 3)
    caption = f"Each participant's own ratio of {found.label}, as observed."
    yield Chart(caption, [figures.own_effects(own, look)])
    columns = {"Participant": "participant", "Comparison": "comparison", "Observed": ratio("ratio")}
    caption = "Each participant's own ratio. The observed one also reflects which texts they had."
    if own["adjusted_ratio"].notna().any():
        columns["Adjusted"] = ratio("adjusted_ratio")
        caption += " The adjusted one is less all that the model puts down to its other terms."
    yield Table("own-effects", caption, own, columns)


def _model(found: Comparison, look: Look) -> Iterator[Block]:
    if not found.model:
        return
    yield Heading("The model", 3)
    yield Code(found.formula)
    meanings = [text for name, text in _TERMS.items() if name in found.design.adjustments]
    centred = f" {'; '.join(meanings)}; each less its mean." * bool(meanings)
    columns = {"Term": "term", "Estimate": decimals("estimate", 3), "SE": decimals("se", 3)}
    columns |= {"df": decimals("df", 1), "t": decimals("t", 2), "p": p_value("p")}
    caption = f"Fixed effects on the log of {found.label} in ms.{centred}"
    yield Table("coefficients", caption, found.coefficients, columns)

    variances = found.variances
    both = (variances["term"] + " with " + variances["other_term"]).where(
        variances["other_term"] != ""
    )
    columns = {"By": "grouping", "Term": "term", "SD": decimals("sd", 3)}
    if both.notna().any():
        columns["Correlation"] = decimals("correlation", 2)
    variances = variances.assign(term=both.fillna(variances["term"]))
    yield Table("variances", "Random effects and the residual.", variances, columns)
    rows = diagnostics.with_quantiles(found.residuals)
    caption = (
        "Residuals against fitted values, and against a normal distribution. The model assumes an "
        "even band on the left, and points along the line on the right."
    )
    yield Chart(
        caption, [diagnostics.residuals(rows, look), diagnostics.normal_quantiles(rows, look)]
    )
