"""Aids: how closely the glossary was followed, and what was looked up, asked and added."""

import pandas as pd
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ...analysis.aids import counted, summarize_terms
from ...analysis.measures.aids import LOOK_UPS, PLACES, VERDICTS
from ..blocks import Blocks, definitions, nothing, remark, sheet
from ..figures.style import points
from ..selection import Selection
from ..tables import REPLAY, Column, Table, text_columns
from ..units import COUNT, PERCENT, unit_of
from .effort import parts_of
from .measures import Topic, draw_choice

MOST_ROWS = 300
MORE = (
    *("mt_term_rate", "terms_forbidden", "terms_added", "assistant_requests"),
    *(f"look_ups_{aid}" for aid in LOOK_UPS),
    *("aid_ms", "look_up_ms", "assistant_waiting_ms", "aid_keystrokes", "aid_clicks"),
)
TIMES = {f"{aid}_ms": name.removeprefix("the ").capitalize() for aid, name in PLACES.items()}


def draw(selection: Selection) -> Blocks:
    if len(selection.counted) and not any(map(selection.has, ("source_terms", "aid_ms"))):
        return [nothing("There are no aids here", "No glossary, look-up or assistant was used.")]
    topics = {
        "terms": Topic("Each term", _terms, ("term_rate",)),
        "time": Topic("Time in aids", _time, ("aid_ms",)),
        "queries": Topic("What was looked up", _look_ups, ("look_ups",)),
        "assistant": Topic("The assistant", _assistant, ("assistant_requests",)),
        "added": Topic("Added terms", _added, ("terms_added",)),
    }
    main = ["term_rate", "terms", "look_ups", *list(topics)[1:]]
    return draw_choice(selection, main, topics, MORE)


def _terms(selection: Selection) -> Blocks:
    table = summarize_terms(selection.results.term_uses, selection.counted)
    columns = [
        *_texts(glossary_term="Term", preferred_term="Preferred translation"),
        *text_columns("condition"),
        *(Column(name, ENTRIES[name].label, COUNT) for name in ("source_terms", *VERDICTS)),
        Column("term_rate", ENTRIES["term_rate"].label, PERCENT),
    ]
    shown = _listed(selection, "by_term", table, columns, ["glossary_term", "condition"])
    explained = definitions(["term_rate", *VERDICTS], selection.settings)
    return [sheet("Each term, the least followed first", *shown, className="sheet tall"), explained]


def _time(selection: Selection) -> Blocks:
    drawn = parts_of(selection, "aid-time", TIMES, "tdur_ms", "Share of Tdur", unit_of("aid_ms"))
    return [sheet("Time in each aid", drawn), definitions(["aid_ms"], selection.settings)]


def _look_ups(selection: Selection) -> Blocks:
    rows = selection.results.queries
    texts = _texts(aid="Aid", query_text="Looked up", aid_answer="Offered", applied_text="Taken")
    return _events(selection, "Look-ups", "queries", rows[rows["aid"] != "assistant"], texts)


def _assistant(selection: Selection) -> Blocks:
    rows = selection.results.queries
    rows = rows[rows["aid"] == "assistant"].assign(applied=rows["applied_text"] != "")
    columns = [
        *_texts(rewriting="Rewriting", selected_text="About", query_text="Prompt"),
        *_texts(aid_answer="Answer", applied="Applied"),
        Column("answer_ms", "Wait", unit_of("answer_ms")),
    ]
    return _events(selection, "Requests to the assistant", "queries", rows, columns)


def _added(selection: Selection) -> Blocks:
    rows = selection.results.added_terms.replace({"added_translation": {"": "(removed)"}})
    columns = _texts(added_term="Term", added_translation="Translation")
    return _events(selection, "Terms that participants added", "added_terms", rows, columns)


def _events(
    selection: Selection, title: str, file: str, rows: pd.DataFrame, columns: list[Column]
) -> Blocks:
    rows = counted(rows, selection.counted)
    rows = rows.assign(point=points(rows, "session", "segment"))
    columns = [*text_columns("participant", "condition"), REPLAY, *columns]
    shown = _listed(selection, file, rows, columns, ["session", "segment"])
    return [sheet(title, *shown, className="sheet tall")]


def _listed(
    selection: Selection, file: str, rows: pd.DataFrame, columns: list[Column], keys: list[str]
) -> list[Component]:
    if rows.empty:
        return [remark("The logs of these segments list none.")]
    table = Table(file, rows.head(MOST_ROWS), columns, selection.look(), keys)
    more = f"The first {MOST_ROWS} of {len(rows):,}. tprlab analyze writes them all to {file}.csv."
    return [table, *[remark(more)] * (len(rows) > MOST_ROWS)]


def _texts(**labels: str) -> list[Column]:
    return [Column(name, label) for name, label in labels.items()]
