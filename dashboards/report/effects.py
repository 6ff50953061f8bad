"""How the conditions differ: what was found in brief, and then on every outcome."""

from collections.abc import Iterator

import pandas as pd

from ...analysis import ENTRIES, summarize
from ...analysis.measures.table import MEASURES
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.outcomes import USUAL, columns_of
from ..figures import effects as figures
from ..figures import ideal_typist
from ..figures.style import Look
from ..units import summary_unit_of
from .blocks import (
    Block,
    Cell,
    Chart,
    Heading,
    Points,
    Row,
    Table,
    decimals,
    filled,
    interval,
    p_value,
    ratio,
)

SUMMARISED = {entry.name for entry in MEASURES}
_DESCRIBED = ("words_per_hour", "esr")
RATIO: dict[str, Cell] = {"Ratio": ratio("ratio"), "95% interval": interval()}


def paired(table: pd.DataFrame) -> pd.DataFrame:
    table = table[table["condition"] != ""]
    return table.assign(comparison=table["condition"] + " / " + table["baseline"])


def summary(study: Findings, look: Look) -> Iterator[Block]:
    yield Heading("What was found")
    yield from study.comparisons[0].effects["sentence"]
    effects = pd.concat([each.effects for each in study.comparisons])
    if len(tested := effects.dropna(subset="p")):
        caption = "ratios with 95% intervals. At 1 there is no difference."
        if (tested["role"] != "primary").all():
            caption += " All are exploratory."
        elif (tested["role"] != "primary").any():
            caption += f" Every outcome but {study.comparisons[0].label} is exploratory."
        for pair, rows in paired(tested).groupby("comparison", sort=False):
            yield Chart(f"{pair}: {caption}", [figures.forest(rows, look)])
    if study.notes:
        yield Points(study.notes)


def exploratory(study: Findings, look: Look) -> Iterator[Block]:
    first, *others = study.comparisons
    if others:
        yield Heading("Exploratory outcomes")
        if any(each.effects["p"].notna().any() for each in others):
            yield (
                "Their p-values are not corrected for the number of outcomes, so they only "
                "suggest what to test next."
            )
        if sentences := study.exploratory_sentences:
            yield Points(sentences)
    effects = paired(pd.concat([each.effects for each in study.comparisons]))
    if len(effects):
        corrected = (effects["p_holm"] > effects["p"]).any()
        columns = {"Outcome": "label", "Comparison": "comparison"} | RATIO
        columns |= {"df": decimals("df", 1), "p (Holm)" if corrected else "p": p_value("p_holm")}
        caption = "All effects." + f" {first.label} is the primary outcome." * bool(len(first.rows))
        caption += " A ratio without an interval only describes the data." * bool(
            effects["p"].hasnans
        )
        yield Table("effects", caption, effects, columns)
    yield from _descriptives(study)
    yield from _ideal_typist(study, look)
    moderation = pd.concat([each.moderation for each in study.comparisons])
    if len(moderation):
        yield Heading("Moderators", 3)
        yield Points(first.moderation["sentence"].tolist())
        labels = {each.outcome: each.label for each in study.comparisons}
        rows = paired(moderation.assign(label=moderation["outcome"].map(labels))).dropna(subset="p")
        columns = filled(
            rows, label="Outcome", moderator="By", level="Level", comparison="Comparison"
        )
        caption = 'Effects at each level. A row with "against" is one such ratio over another.'
        yield Table("moderation", caption, rows, columns | RATIO | {"p (Holm)": p_value("p_holm")})


def _ideal_typist(study: Findings, look: Look) -> Iterator[Block]:
    rows = study.segments[~study.segments["excluded"]].dropna(subset=["ksr", "esr"])
    if len(rows):
        caption = (
            "Each segment's KSR against that of an ideal typist who makes the same final text. "
            "Above the line, the participant pressed more keys. The ideal typist's job differs "
            "by condition, so the panels are not to be compared."
        )
        yield Chart(caption, [ideal_typist.ksr_against_esr(rows, ["participant", "segment"], look)])


def shown_measures(study: Findings) -> list[str]:
    """Every column of which the report gives a figure."""
    outcomes = [each.outcome for each in study.comparisons]
    wanted = [*(name for each in outcomes for name in columns_of(each)), *USUAL, *_DESCRIBED]
    kept = study.segments[~study.segments["excluded"]]
    return [name for name in dict.fromkeys(wanted) if name in kept and kept[name].notna().any()]


def _descriptives(study: Findings) -> Iterator[Block]:
    names = [name for name in shown_measures(study) if name in SUMMARISED]
    table = summarize(study.segments, "condition", names) if names else None
    if table is None or not table["segments"].any():
        return
    order = {name: place for place, name in enumerate([*names, *study.plan.conditions(table)])}
    table = table[table["segments"] > 0].sort_values(
        ["measure", "condition"], key=lambda c: c.map(order)
    )
    table["label"] = [f"{ENTRIES[n].label} ({summary_unit_of(n).name})" for n in table["measure"]]

    def in_unit(name: str) -> Cell:
        def write(row: Row) -> str:
            return summary_unit_of(row["measure"]).write(row[name])

        return write

    columns = filled(table, label="Measure", condition="Condition") | {
        "Pooled": in_unit("pooled"),
        "Mean of participants": in_unit("mean_of_participants"),
        "SD of participants": in_unit("sd_of_participants"),
    }
    caption = (
        "The outcomes as observed: pooled over all segments, and as participants' own figures."
    )
    yield Table("descriptives", caption, table, columns)
