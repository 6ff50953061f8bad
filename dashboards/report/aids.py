"""Terminology, look-up and the assistant, for a study that has any of them."""

from collections.abc import Iterator

import pandas as pd

from ...analysis import ENTRIES, Results, describe, summarize
from ...analysis.aids import counted, summarize_terms
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.sentences import listed
from ..units import EMPTY, summary_unit_of
from .blocks import Block, Heading, Row, Table, decimals, filled

MEASURES = (
    *("term_rate", "mt_term_rate", "terms_forbidden", "terms_added", "look_ups", "look_up_ms"),
    *("assistant_requests", "assistant_ms", "assistant_waiting_ms", "aid_share"),
    *("share_from_terms", "share_from_look_up", "share_from_assistant"),
)
_NEEDS = {
    "share_from_terms": "terms_ms",
    "share_from_look_up": "look_up_ms",
    "share_from_assistant": "assistant_ms",
}
MOST_TERMS = 12


def aids(results: Results, study: Findings) -> Iterator[Block]:
    segments = study.segments
    names = [name for name in MEASURES if segments[_NEEDS.get(name, name)].notna().any()]
    if not names:
        return
    yield Heading("Terminology and aids")
    yield _by_condition(segments, names, study.plan.conditions(segments))
    if len(terms := summarize_terms(results.term_uses, segments)):
        yield _least_followed(terms)
    if len(asked := counted(results.queries[results.queries["aid"] == "assistant"], segments)):
        models = [each for each in asked["assistant_model"].unique() if each]
        yield (
            f"Requests to the assistant{f' ({listed(models)})' if models else ''}: {len(asked):,}. "
            f"Rewritings among them: {asked['rewriting'].sum():,}, of which "
            f"{(asked['applied_text'] != '').sum():,} were applied. Requests that got no answer: "
            f"{(asked['query_outcome'] == 'failed').sum():,}."
        )
    defined = [name for name in ("term_rate", "look_ups", "aid_ms") if segments[name].notna().any()]
    yield " ".join(f"{ENTRIES[n].label}: {describe(n, results.settings)}" for n in defined)


def _by_condition(segments: pd.DataFrame, names: list[str], conditions: list[str]) -> Table:
    summary = summarize(segments, "condition", names)
    data = summary.pivot(index="measure", columns="condition", values="pooled").reindex(names)
    data = data.add_prefix("in ").reset_index()
    data["label"] = [f"{ENTRIES[name].label} ({summary_unit_of(name).name})" for name in names]

    def cell(row: Row, condition: str) -> str:
        value = row.get(f"in {condition}")
        return EMPTY if value is None else summary_unit_of(row["measure"]).write(value)

    own = {f"In {each}": lambda row, each=each: cell(row, each) for each in conditions}
    caption = "The use of terms and aids, pooled over the segments that are kept."
    return Table("aids", caption, data, {"Measure": "label", **own})


def _least_followed(terms: pd.DataFrame) -> Table:
    missed = terms.loc[terms["term_rate"] < 1, "glossary_term"].unique()[:MOST_TERMS]
    terms = terms[terms["glossary_term"].isin(missed)]
    columns = filled(
        terms,
        glossary_term="Term",
        preferred_term="Preferred translation",
        condition="Condition",
        source_terms="Places",
        terms_forbidden="Forbidden",
    )
    columns["Approved (fraction)"] = decimals("term_rate", 2)
    return Table("terms", "The terms that were followed least.", terms, columns)
