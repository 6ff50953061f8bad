"""From reviewers' events to a row for each score, and one for each marked error."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, TypeAdapter

from ...study.review.pool import Pool
from ...study.review.settings import POINTS, ReviewSettings
from ...study.review.texts import Card, Text, blinded, cards_of
from ...study.store.participants import Participant
from ...texts.words import count_words
from ..readers.store.reading import open_recording
from ..readers.store.recording import takes_part
from .distance import reviewer_edits

Row = dict[str, Any]

_PREFERENCES = {"first": 1, "tie": 0, "second": -1}


class _Fault(BaseModel):
    side: Literal["source", "target"]
    start: int
    end: int
    category: str
    severity: str


_FAULTS = TypeAdapter(list[_Fault])


@dataclass
class Judged:
    """All that one study's reviewers have sent."""

    scores: list[Row] = field(default_factory=list)
    errors: list[Row] = field(default_factory=list)
    progress: list[Row] = field(default_factory=list)
    reviews: dict[str, ReviewSettings] = field(default_factory=dict)
    systems: list[str] = field(default_factory=list)
    """Of the tables under review, in their order."""
    invalid: int = 0


def read_judgements(store: Path, prefix: str) -> Judged:
    """`prefix` stands before each participant's name."""
    judged = Judged()
    with open_recording(store) as recording:
        pool = Pool(recording.participants, recording.confirmations, recording.designs.__getitem__)
        for design in recording.designs.values():
            judged.reviews |= design.protocol.reviews
            judged.systems += design.systems
        for reviewer in recording.participants:
            if reviewer.reviews and takes_part(reviewer):
                events = recording.events(reviewer.id).to_pandas(use_threads=False)
                for step in reviewer.reviews:
                    _read_step(judged, pool, reviewer, step, events[events["step"] == step], prefix)
    return judged


def _read_step(
    judged: Judged, pool: Pool, reviewer: Participant, step: int, events: pd.DataFrame, prefix: str
) -> None:
    review, hand = pool.review_at(reviewer, step), reviewer.schedule[step].hand
    cards = dict(cards_of(hand or (), pool.texts(reviewer, step)))
    sent = events[events["kind"] == ("confirm" if review.kind == "revision" else "submit")]
    # Where a reviewer went back, what they sent last counts.
    last = {row["segment"]: row for row in sent.to_dict("records") if row["segment"] in cards}
    visits = events[events["visit"] >= 0].groupby(["segment", "load", "visit"])["time"]
    spent = (visits.max() - visits.min()).groupby("segment").sum().round(1)
    who = {"review": review.name, "reviewer": prefix + reviewer.id}
    judged.progress.append(who | {"dealt": len(cards), "judged": len(last)})

    for number in sorted(last):
        try:
            scores, errors = _figures(cards[number], review, last[number])
        except ValueError, LookupError, TypeError, AttributeError:
            judged.invalid += 1
            continue
        common = who | {"card": number, "target_language": pool.target(reviewer)}
        common |= {"review_ms": spent.get(number), "own_texts": not review.outputs}
        for rows, found in ((judged.scores, scores), (judged.errors, errors)):
            rows += [_named(common | row, "" if review.outputs else prefix) for row in found]


def _named(row: Row, prefix: str) -> Row:
    authors = {"participant", "baseline_participant"} & row.keys()
    return row | {name: prefix + row[name] for name in authors}


def _about(text: Text) -> Row:
    return {
        "participant": text.author,
        "condition": text.condition,
        "document": text.document,
        "segment": text.segment,
        "source": text.source,
        "source_words": count_words(text.source),
        "text": text.text,
    }


def _figures(
    card: Card, review: ReviewSettings, event: dict[Any, Any]
) -> tuple[list[Row], list[Row]]:
    """The scores and the errors. It raises for answers that the page could not have sent."""
    about = _about(card[0])
    if review.kind == "revision":
        # As the text was, so that a changed space is no edit.
        revised = blinded(event["text"])
        edits, words = reviewer_edits(card[0].text, revised)
        found = {
            "score": edits / max(words, 1),
            "amount": edits,
            "length": words,
            "revised": revised,
        }
        return [about | {"criterion": "distance"} | found], []

    answers = json.loads(event["detail"])["answers"]
    about["comment"] = answers.get("comment")
    if review.kind == "rating":
        return [about | _rating(scale, answers[scale]) for scale in review.scales], []
    if review.kind == "preference":
        score, other = _PREFERENCES[answers["preference"]], card[1]
        against = {"baseline": other.condition, "baseline_participant": other.author}
        against |= {"baseline_text": other.text, "shown": 1}
        return [about | against | {"criterion": "preference", "score": score}], []
    errors = [about | each for each in _errors(card[0], review, answers["errors"])]
    penalty = sum(each["penalty"] for each in errors)
    found = {"score": penalty, "amount": penalty, "length": about["source_words"]}
    return [about | {"criterion": "penalty"} | found], errors


def _rating(scale: str, point: Any) -> Row:
    if point not in range(1, POINTS + 1):
        raise ValueError(point)
    return {"criterion": scale, "score": point}


def _errors(text: Text, review: ReviewSettings, sent: Any) -> Iterator[Row]:
    groups = {name: group or name for group, names in review.typology.items() for name in names}
    for fault in _FAULTS.validate_python(sent):
        marked = text.source if fault.side == "source" else text.text
        if not 0 <= fault.start < fault.end <= len(marked):
            raise ValueError(fault)
        yield fault.model_dump() | {
            "span": marked[fault.start : fault.end],
            "dimension": groups[fault.category],
            "penalty": review.severities[fault.severity],
        }
