"""The ideal typist, whose keystroke ratio is the emulated KSR (Torregrosa et al. 2017)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel, Prefix

from ..engines import Predictor
from ..texts.words import splits_word
from .offers import Offer, show
from .protocol.conditions import Condition


@dataclass(frozen=True, slots=True)
class Action:
    kind: Literal["type", "accept", "cut"]
    offset: int
    """Where the caret is. Moving it there is free, as it is with the mouse."""
    keys: tuple[str, ...]


def ideal_keystrokes(
    final: str, condition: Condition, mt: str | None, predictor: Predictor | None
) -> int:
    """The keys that the ideal typist needs to produce `final` in this condition.

    Only a condition with suggestions needs a predictor, and only one that starts from it the MT.
    """
    start = mt if condition.start == "mt" and mt else ""
    if not condition.suggests:
        return Indel.distance(start, final)
    assert predictor, "a condition with suggestions has an engine"
    return sum(len(action.keys) for action in ideal_actions(final, condition, start, predictor))


def ideal_actions(
    final: str, condition: Condition, start: str, predictor: Predictor
) -> Iterator[Action]:
    """What the ideal typist does, from left to right, in a box that opens with `start`."""
    predictor = predictor.toward(final)
    if condition.in_box:
        return _correct(final, condition, start, predictor)
    return _accept(final, condition, predictor)


def best_offer(offers: list[Offer], wanted: str, offset: int) -> Offer | None:
    """Of the offers that go on with whole words of `wanted`, the one that saves most keys."""
    useful = [
        offer
        for offer in offers
        if len(offer.text) > len(offer.keys)
        and wanted.startswith(offer.text, offset)
        and not splits_word(wanted, offset + len(offer.text))
    ]
    return max(useful, key=lambda offer: len(offer.text) - len(offer.keys), default=None)


def _accept(final: str, condition: Condition, predictor: Predictor) -> Iterator[Action]:
    offset = 0
    while offset < len(final):
        offer = best_offer(show(predictor, condition, final[:offset]).offers, final, offset)
        if offer:
            yield Action("accept", offset, offer.keys)
            offset += len(offer.text)
        else:
            yield Action("type", offset, (final[offset],))
            offset += 1


def _correct(
    final: str, condition: Condition, start: str, predictor: Predictor
) -> Iterator[Action]:
    def continued(prefix: str) -> str:
        return prefix + (show(predictor, condition, prefix).written or "")

    box = continued("") if condition.opens_rewritten else start
    while box != final:
        offset = Prefix.similarity(box, final)
        if offset == len(final):
            yield Action("cut", offset, ("Delete",))
            return
        yield Action("type", offset, (final[offset],))
        box = continued(final[: offset + 1])
