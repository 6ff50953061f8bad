"""The tables with a row for each term in a segment, each query of an aid and each added term."""

from collections.abc import Mapping

import pandas as pd

from .measures.aids import TERM_RATE, VERDICTS
from .measures.table import with_ratios
from .model import Log, to_microsecond
from .tables import blank_texts, typed_table

_VERDICT = "preferred, admitted, forbidden, or other if it has none of the glossary's translations"
_TEXT = "text"
_AT = ("time", "at_ms", "ms", "The time since the segment's visit began.")
_TABLES = {
    "term_uses": [
        ("term", "glossary_term", _TEXT, "The term, as the glossary has it."),
        ("source_form", "source_form", _TEXT, "The term, as the source has it."),
        ("preferred", "preferred_term", _TEXT, "The glossary's first translation."),
        ("verdict", "term_verdict", _TEXT, f"What the final text has: {_VERDICT}."),
        ("form", "term_form", _TEXT, "The glossary's translation, as the final text has it."),
        ("mt_verdict", "mt_term_verdict", _TEXT, f"What the MT has: {_VERDICT}."),
    ],
    "queries": [
        _AT,
        ("aid", "aid", _TEXT, "concordance, options, wordings or assistant."),
        ("text", "query_text", _TEXT, "The words looked up, or the participant's prompt."),
        ("selection", "selected_text", _TEXT, "The words that the assistant was asked about."),
        ("rewrite", "rewriting", "yes/no", "Whether the assistant was asked to rewrite."),
        (
            "outcome",
            "query_outcome",
            _TEXT,
            "shown; failed; or unseen, if it came too late.",
        ),
        ("waiting_ms", "answer_ms", "ms", "The wait for the answer, within the visit."),
        ("answer", "aid_answer", _TEXT, "The assistant's answer, or the translations offered."),
        ("applied", "applied_text", _TEXT, "What the participant had the aid put in the box."),
        ("model", "assistant_model", _TEXT, "The model that answered, as its server names it."),
        ("sent", "sent_text", _TEXT, "The message to the model, with the segment and the prompt."),
    ],
    "added_terms": [
        _AT,
        ("term", "added_term", _TEXT, "A term that the participant added."),
        ("translation", "added_translation", _TEXT, "Its translation. Empty if they removed it."),
    ],
}
"""Each column's name in the session model and in the table, its unit and its meaning."""
NAMES = list(_TABLES)
COLUMNS = [column[1:] for columns in _TABLES.values() for column in columns]

_OF_SESSION = ["study", "simulated", "session", "participant", "condition", "document"]
_KEY = ["session", "segment"]
_TYPES = {_TEXT: "str", "ms": float, "yes/no": bool}


def list_uses(log: Log) -> dict[str, pd.DataFrame]:
    tables = {}
    for name, rows in zip(NAMES, (log.terms, log.queries, log.added_terms), strict=True):
        types = dict.fromkeys(_OF_SESSION, "str") | {"simulated": bool, "segment": int}
        types |= {column: _TYPES[unit] for _, column, unit, _ in _TABLES[name]}
        if rows is None:
            tables[name] = typed_table([], types)
            continue
        if "visit_row" in rows:
            since = rows["time"].to_numpy() - log.visits["start"].to_numpy()[rows["visit_row"]]
            rows = rows.assign(time=to_microsecond(since), segment_row=log.segment_rows(rows))
        places = pd.DataFrame({each: log.of_session(each) for each in [*_OF_SESSION, "segment"]})
        rows = rows.join(places, on="segment_row").dropna(subset="session")
        renamed = rows.rename(columns={own: column for own, column, *_ in _TABLES[name]})
        tables[name] = blank_texts(renamed[list(types)].astype(types).reset_index(drop=True))
    return tables


def counted(rows: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """Those that belong to one of these segments, unless it is excluded."""
    return rows.merge(segments.loc[~segments["excluded"], _KEY])


def summarize_terms(uses: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """A row for each term and condition, the least followed terms first."""
    uses = counted(uses, segments)
    counts = {name: uses["term_verdict"].isin(verdicts) for name, verdicts in VERDICTS.items()}
    term = ["study", "simulated", "glossary_term", "preferred_term"]
    groups = uses.assign(source_terms=1, **counts).groupby([*term, "condition"], as_index=False)
    table = with_ratios(groups[["source_terms", *counts]].sum(), [TERM_RATE])
    overall = table.groupby(term)[TERM_RATE.name].transform("mean")
    return table.loc[overall.sort_values(kind="stable").index].reset_index(drop=True)


def for_writing(
    tables: Mapping[str, pd.DataFrame], segments: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Those that have rows, each saying if its segment is excluded, and the summary of terms."""
    excluded = segments[[*_KEY, "excluded"]]
    found = {name: rows.merge(excluded) for name, rows in tables.items() if len(rows)}
    if "term_uses" in found:
        found["by_term"] = summarize_terms(tables["term_uses"], segments)
    return found
