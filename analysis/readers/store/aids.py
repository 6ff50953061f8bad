"""The glossary's terms in each segment, and what was done in the aids."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ....study.protocol.aids import AIDS
from ....study.protocol.model import Protocol
from ....texts.terms.matching import find_uses
from ...model import run_ends, to_microsecond
from ...replay import texts_or_none
from ...tables import plain_records, typed_table
from .roster import Person
from .visits import in_visits

_TERM_TYPES = {
    "segment_row": int,
    **dict.fromkeys(["term", "source_form", "preferred", "verdict", "form", "mt_verdict"], "str"),
}
_QUERY_TYPES = {
    "visit_row": int,
    "rewrite": bool,
    **dict.fromkeys(["time", "waiting_ms"], float),
    **dict.fromkeys(["aid", "text", "selection", "outcome"], "str"),
    **dict.fromkeys(["answer", "model", "sent", "applied"], "str"),
}
_FAILURES = ("engine", "network")


def offered(protocol: Protocol) -> str:
    """What the study has in any condition, so that its other conditions count 0 of it."""
    conditions = protocol.conditions.values()
    names = {name for each in conditions for name in each.aids}
    names |= {"glossary"} if protocol.glossary else set()
    names |= {"add_terms"} if any(each.add_terms for each in conditions) else set()
    return " ".join(sorted(names))


def credit_pastes(events: pd.DataFrame) -> pd.Series:
    """The origins, with text that was copied from an aid and pasted counting as that aid's."""
    kind, origins = events["kind"], events["origin"]
    copies = kind == "copy"
    if not events.loc[copies, "field"].isin(AIDS).any():
        return origins
    copied = events.loc[copies, ["person", "field", "text"]].fillna({"field": "", "text": ""})
    pasted = events.loc[(kind == "edit") & (origins == "paste"), ["person", "inserted"]]
    clipboard = copied.reindex(pasted.index, method="ffill")
    # The clipboard may change line ends and the spaces around a word.
    ours, theirs = (
        texts.str.replace(r"\s", "", regex=True)
        for texts in (clipboard["text"], pasted["inserted"])
    )
    aids = clipboard["field"][(clipboard["person"] == pasted["person"]) & (ours == theirs)]
    aids = aids[aids.isin(AIDS)]
    origins = origins.cat.set_categories([*{*origins.cat.categories, *AIDS}])
    origins.loc[aids.index] = aids.to_numpy()
    return origins


def find_aids(
    people: Sequence[Person],
    events: pd.DataFrame,
    segments: pd.DataFrame,
    visits: pd.DataFrame,
) -> dict[str, Any]:
    """The model's tables about aids, by name."""
    if not any(offered(person.design.protocol) for person in people):
        return {}
    kind = events["kind"]
    acts = kind.isin(["key", "mouse"]) & events["field"].isin(AIDS)
    actions = in_visits(events, acts & (events["origin"] != "modifier"), "field", "kind")
    added = in_visits(events, kind == "term", "time", "text", "inserted").fillna("")
    return {
        "terms": typed_table(list(_terms(people, segments)), _TERM_TYPES),
        "added_terms": added.rename(columns={"text": "term", "inserted": "translation"}),
        "aid_times": _times(events, visits),
        "aid_actions": actions.rename(columns={"field": "aid"}),
        "queries": typed_table(list(_queries(events, visits)), _QUERY_TYPES),
    }


def _terms(people: Sequence[Person], segments: pd.DataFrame) -> Iterator[dict[str, Any]]:
    texts = (texts_or_none(segments[name]) for name in ("source", "final_text", "mt"))
    for row, (number, source, *versions) in enumerate(zip(segments["person"], *texts, strict=True)):
        design, group = people[number].design, people[number].record.group
        if not source or not (terms := design.terms(group, source)):
            continue
        final, mt = (
            [None] * len(terms) if text is None else find_uses(terms, text, design.target(group))
            for text in versions
        )
        for each, use, mt_use in zip(terms, final, mt, strict=True):
            yield {
                "segment_row": row,
                "term": each.term.source,
                "source_form": source[each.start : each.end],
                "preferred": next(iter(each.term.approved), ""),
                "mt_verdict": mt_use and mt_use.verdict,
                "verdict": use and use.verdict,
                "form": use and use.form,
            }


def _times(events: pd.DataFrame, visits: pd.DataFrame) -> pd.DataFrame:
    """The focus says where a participant is. So does a key, whatever became of the focus event."""
    turning = events["kind"].isin(["focus", "key", "mouse"])
    turns = in_visits(events, turning, "time", "kind", "origin", "field")
    places = turns["field"].mask(turns["kind"] == "focus", turns["origin"].astype("str"))
    rows = turns["visit_row"].to_numpy()
    opened, left = visits["start"].to_numpy()[rows], visits["end"].to_numpy()[rows]
    start = turns["time"].groupby(rows).cummax().to_numpy().clip(opened, left)
    end = np.where(run_ends(rows), left, np.roll(start, -1))
    times = pd.DataFrame({"visit_row": rows, "aid": places.to_numpy(), "start": start, "end": end})
    return times[times["aid"].isin(AIDS)].reset_index(drop=True)


def _queries(events: pd.DataFrame, visits: pd.DataFrame) -> Iterator[dict[str, Any]]:
    kind = events["kind"]
    taking = (kind == "edit") & events["origin"].isin(AIDS) & (events["ref"] >= 0)
    applied = events[taking].fillna({"inserted": ""}).groupby(["page", "ref"])["inserted"]
    applied = applied.agg(" | ".join).to_dict()
    results = {(each["page"], each["ref"]): each for each in _records(events[kind == "result"])}
    asking = (kind == "query") & events["field"].isin(AIDS)
    for query in _records(events.loc[in_visits(events, asking).index]):
        result = results.get((query["page"], query["seq"]), {})
        left = visits["end"].iloc[query["visit_row"]]
        outcome, answer = result.get("origin") or "unseen", result.get("detail", {})
        yield {
            "visit_row": query["visit_row"],
            "time": query["time"],
            "aid": query["field"],
            "text": query["text"] or "",
            "selection": str(query["detail"].get("selection", "")),
            "rewrite": query["detail"].get("rewrite") is True,
            "outcome": "failed" if outcome in _FAILURES else outcome,
            "waiting_ms": to_microsecond(
                max(0, min(result.get("time", left), left) - query["time"])
            ),
            "answer": _answer(answer),
            "model": str(answer.get("model", "")),
            "sent": str(answer.get("sent", "")),
            "applied": applied.get((query["page"], result.get("seq")), ""),
        }


def _records(events: pd.DataFrame) -> list[dict[Any, Any]]:
    return [each | {"detail": json.loads(each["detail"] or "{}")} for each in plain_records(events)]


def _answer(detail: dict[str, Any]) -> str:
    """The assistant's text, or the translations that another aid offered."""
    try:
        texts = [
            detail.get("text"),
            *detail.get("wordings", ()),
            *(group["translation"] for group in detail.get("groups", ())),
            *(", ".join(phrase["options"]) for phrase in detail.get("phrases", ())),
        ]
        return " | ".join(filter(None, texts))
    except KeyError, TypeError:  # Anyone with a link can send events of any shape.
        return ""
