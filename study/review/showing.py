"""All that a reviewer's browser is told of a review. Nothing else of a `Text` may leave here."""

from collections.abc import Mapping
from typing import Any

from ...texts.words import token_spans
from ..protocol.pages import render
from ..store.participants import Participant
from ..wording import wording
from .pool import Pool
from .settings import POINTS, ReviewSettings
from .texts import Card, cards_of

Json = dict[str, Any]


def show_review(pool: Pool, reviewer: Participant, step: int) -> Json:
    """The whole hand at once, so that work can go on while the connection is down."""
    review, texts = pool.review_at(reviewer, step), pool.texts(reviewer, step)
    design = pool.design_of(reviewer.version)
    words = wording(design.protocol.all_groups[reviewer.group])
    sources = {(text.document, text.segment): text.source for text in texts.values()}
    hand = cards_of(reviewer.schedule[step].hand or (), texts)
    view: Json = {
        "kind": review.kind,
        "html": render(design.page(reviewer.group, review.instructions)),
        "comments": review.comments,
        "cards": [{"number": number} | _card(card, review, sources) for number, card in hand],
    }
    if review.kind == "rating":
        view |= {"scales": review.scales, "points": POINTS}
    if review.kind == "errors":
        view |= _labels(review, words)
    return view


def _card(card: Card, review: ReviewSettings, sources: Mapping[tuple[str, int], str]) -> Json:
    # A pair's source and reference must not depend on which of the two comes first.
    text = min(card, key=lambda text: text.condition)
    view: Json = {"texts": [each.text for each in card]}
    if review.shows_source:
        view["source"] = text.source
    if review.shows_source and review.context:
        view["before"] = sources.get((text.document, text.segment - 1), "")
        view["after"] = sources.get((text.document, text.segment + 1), "")
    if review.reference:
        view["reference"] = text.reference
    if review.kind == "errors":
        view["tokens"] = {"source": token_spans(text.source), "target": token_spans(text.text)}
    return view


def _labels(review: ReviewSettings, words: Mapping[str, str]) -> Json:
    """Each name with what it is called on the page. The researcher's own stay as written."""

    def label(name: str) -> str:
        return words[f"error_{name}"] if name and isinstance(review.categories, str) else name

    return {
        "categories": [
            [label(group), [[name, label(name)] for name in names]]
            for group, names in review.typology.items()
        ],
        "severities": [[name, words.get(f"severity_{name}", name)] for name in review.severities],
    }
