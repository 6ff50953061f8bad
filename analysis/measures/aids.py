"""How often the glossary was followed, and what use was made of the aids."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log, lengths
from .entry import Entry, ratio

LOOK_UPS = {
    "concordance": "the concordance",
    "options": "translation options",
    "wordings": "other wordings",
}
PLACES = {"terms": "the terms", **LOOK_UPS, "assistant": "the assistant"}
APPROVED = ["preferred", "admitted"]
VERDICTS = {
    "terms_approved": APPROVED,
    "terms_preferred": ["preferred"],
    "terms_forbidden": ["forbidden"],
}
TERM_RATE = ratio(
    "term_rate",
    "Approved terms used",
    "fraction",
    "The share of the glossary's terms in the source for which the final text has an approved "
    "translation, in any inflection. Terms that participants add do not count.",
    "terms_approved / source_terms",
)

ENTRIES = [
    Entry("source_terms", "Terms in the source", "terms", "The places of the glossary's terms."),
    *(
        Entry(name, label, "terms", f"The terms in the source for which the {where}.")
        for name, label, where in (
            ("terms_approved", "Approved", "final text has a preferred or admitted translation"),
            ("terms_preferred", "Preferred", "final text has the glossary's first translation"),
            ("terms_forbidden", "Forbidden", "final text has a forbidden translation"),
            ("mt_terms_approved", "Approved in the MT", "MT has an approved translation"),
        )
    ),
    TERM_RATE,
    ratio(
        "mt_term_rate",
        "Approved terms in the MT",
        "fraction",
        "The share of the glossary's terms in the source for which the MT has an approved "
        "translation.",
        "mt_terms_approved / source_terms",
    ),
    Entry("terms_added", "Terms added", "terms", "The terms that the participant added."),
    Entry(
        "look_ups",
        "Look-ups",
        "look-ups",
        "The searches of the concordance, and the requests for translation options or for other "
        "wordings.",
    ),
    *(
        Entry(f"look_ups_{aid}", f"Look-ups in {name}", "look-ups", f"The look-ups in {name}.")
        for aid, name in LOOK_UPS.items()
    ),
    Entry(
        "assistant_requests",
        "Requests to the assistant",
        "requests",
        "The questions to the assistant, and the rewritings asked of it.",
    ),
    Entry(
        "assistant_waiting_ms",
        "Time waiting for the assistant",
        "ms",
        "From each request to its answer, or to the end of the visit if that came first.",
    ),
    Entry(
        "aid_ms",
        "Time in aids",
        "ms",
        "The time with the focus in the terms, a look-up aid or the assistant. It is part of Tdur "
        "and Fdur, but of no gap between edits, and so of no pause and not of Kdur.",
    ),
    Entry("look_up_ms", "Time in look-ups", "ms", "The time with the focus in a look-up aid."),
    *(
        Entry(f"{aid}_ms", f"Time in {name}", "ms", f"The time with the focus in {name}.")
        for aid, name in PLACES.items()
    ),
    ratio(
        "aid_share",
        "Share of time in aids",
        "fraction",
        "Time in aids over Tdur.",
        "aid_ms / tdur_ms",
    ),
    Entry(
        "aid_keystrokes",
        "Keystrokes in aids",
        "keystrokes",
        "The key presses in aids, without bare modifiers. They are not among the keystrokes.",
    ),
    Entry(
        "aid_clicks",
        "Clicks in aids",
        "clicks",
        "The clicks that open an aid or fall in one. They are not among the mouse actions.",
    ),
]


def time_in_aids(log: Log, *, below_ms: float = np.inf) -> np.ndarray:
    """By segment, without the stretches in which nothing was done for `below_ms` or more."""
    if log.aid_times is None:
        return np.zeros(len(log.segments))
    ms = lengths(log.aid_times)
    return log.total(log.aid_times, ms * (ms < below_ms))


def measure_terms(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    if (terms := log.terms) is None:
        return

    def count(chosen: pd.Series | bool, text: str) -> np.ndarray:
        weights = np.broadcast_to(chosen, len(terms))
        counts = np.bincount(terms["segment_row"], weights, len(log.segments))
        return np.where(_offers(log, "glossary") & log.segments[text].notna(), counts, np.nan)

    yield "source_terms", count(True, "source")
    for name, verdicts in VERDICTS.items():
        yield name, count(terms["verdict"].isin(verdicts), "final_text")
    yield "mt_terms_approved", count(terms["mt_verdict"].isin(APPROVED), "mt")


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    queries, times, actions, added = log.queries, log.aid_times, log.aid_actions, log.added_terms
    if queries is None or times is None or actions is None or added is None:
        return

    def total(rows: pd.DataFrame, amounts: object, *aids: str) -> np.ndarray:
        chosen = rows["aid"].isin(aids).to_numpy() * np.asarray(amounts)
        return np.where(_offers(log, *aids), log.total(rows, chosen), np.nan)

    yield "look_ups", total(queries, 1, *LOOK_UPS)
    for aid in LOOK_UPS:
        yield f"look_ups_{aid}", total(queries, 1, aid)
    yield "assistant_requests", total(queries, 1, "assistant")
    yield "assistant_waiting_ms", total(queries, queries["waiting_ms"], "assistant")
    for name, aids in {"aid": PLACES, "look_up": LOOK_UPS, **{a: [a] for a in PLACES}}.items():
        yield f"{name}_ms", total(times, lengths(times), *aids)
    yield "aid_keystrokes", total(actions, actions["kind"] == "key", *PLACES)
    yield "aid_clicks", total(actions, actions["kind"] == "mouse", *PLACES)
    additions = log.total(added, added["translation"] != "")
    yield "terms_added", np.where(_offers(log, "add_terms"), additions, np.nan)


def _offers(log: Log, *names: str) -> np.ndarray:
    """By segment, whether its study has any of these, in whichever condition."""
    return log.of_session("aids").str.contains(rf"\b(?:{'|'.join(names)})\b").to_numpy()
