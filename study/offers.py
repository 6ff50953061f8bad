"""What a condition shows of the engine's suggestions, and which keys accept what.

The editor and the ideal typist both choose among these offers, so neither splits words itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ..engines import Predictor, Suggestion
from ..texts.words import count_words, first_words, splits_word, word_spans
from .protocol.conditions import Condition


@dataclass(frozen=True, slots=True)
class Offer:
    keys: tuple[str, ...]
    text: str
    """Inserted at the caret or, where the continuation stands in the box, stepped over."""
    option: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """A stretch of the best continuation, in code points from the caret."""

    start: int
    end: int
    kind: Literal["doubt", "beyond", "aligned"]
    source: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Shown:
    options: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    written: str | None = None
    """What replaces the text after the caret."""
    stem: str = ""
    """The word before the caret, for a list to show options that go on with it as whole words."""
    first_word: str | None = None
    """What to add to `rejected` to ask for a continuation that starts otherwise."""


def show(
    predictor: Predictor,
    condition: Condition,
    prefix: str,
    rest: str = "",
    *,
    rewrite: bool = True,
    rejected: Sequence[str] = (),
) -> Shown:
    """The display for a caret between `prefix` and `rest`.

    Where the continuation stands in the box, `rewrite` says whether the engine may replace it.
    """
    limit = None if condition.words == "all" else condition.words
    if condition.in_box and not rewrite:
        return _display(condition, prefix, rest, [_within(rest, limit)])
    if not condition.in_box and splits_word(prefix + rest, len(prefix)):
        return Shown()

    suggestions = predictor.suggest(
        prefix,
        words=None if condition.in_box else limit,
        count=condition.alternatives,
        rejected=rejected,
        details=bool(condition.features & {"confidence", "alignment"}),
    )
    if not suggestions:
        return Shown(written="" if condition.in_box else None)
    best = suggestions[0]
    options = [_within(_up_to_horizon(each, condition), limit) for each in suggestions]
    if not condition.in_box:
        options = [_before(rest, option) for option in options]
    extent = len(best.text if condition.in_box else options[0])
    return replace(
        _display(condition, prefix, best.text, options),
        marks=[mark for mark in _marks(best, condition) if mark.end <= extent],
        written=best.text if condition.in_box else None,
    )


def _display(condition: Condition, prefix: str, continuation: str, options: list[str]) -> Shown:
    options = [option for option in dict.fromkeys(options) if count_words(option)]
    offers = [
        offer
        for number, option in enumerate(options)
        for offer in _offers(condition, option, number)
    ]
    if condition.in_box:
        offers = [replace(offer, text=_to_next_word(continuation, offer.text)) for offer in offers]
    words = word_spans(prefix)
    half_typed = prefix[words[-1][0] :] if words and words[-1][1] == len(prefix) else ""
    return Shown(
        options,
        offers,
        stem=half_typed,
        first_word=_first_word(continuation) if condition.rejection else None,
    )


def _to_next_word(continuation: str, passed: str) -> str:
    """A step through the box ends at the start of a word, ready for typing another in its place."""
    return continuation[: len(continuation) - len(continuation[len(passed) :].lstrip())]


def _offers(condition: Condition, option: str, number: int) -> list[Offer]:
    reach = ("ArrowDown",) * number
    offers = [Offer((*reach, "Enter"), option, number)]
    if condition.display == "dropdown":
        offers.append(Offer((f"Alt+{number + 1}",), option, number))
    ends = [end for _, end in word_spans(option)]
    ends[-1] = len(option)
    if condition.tab == "accepts":
        return [*offers, Offer((*reach, "Tab"), option[: ends[0]], number)]
    for count, end in enumerate(ends, start=1):
        offers.append(Offer((*reach, *("Tab",) * count, "Enter"), option[:end], number))
    return offers


def _within(text: str, limit: int | None) -> str:
    return text if limit is None else first_words(text, limit)


def _first_word(text: str) -> str | None:
    return first_words(text, 1).strip() or None


def _before(rest: str, option: str) -> str:
    """The part of an option that fits between the caret and the text that follows it."""
    following = _first_word(rest)
    if following is None:
        return option
    for start, end in word_spans(option):
        if option[start:end] == following:
            option = option[:start].rstrip()
            break
    runs_on = option and splits_word("a" + rest, 1)
    return f"{option} " if runs_on else option


def _doubtful(suggestion: Suggestion, condition: Condition) -> list[tuple[int, int]]:
    words = zip(word_spans(suggestion.text), suggestion.confidence or (), strict=False)
    return [span for span, confidence in words if confidence < condition.doubt_below]


def _up_to_horizon(suggestion: Suggestion, condition: Condition) -> str:
    """The horizon includes the first doubtful word, so that there is always something to see."""
    doubtful = _doubtful(suggestion, condition) if condition.horizon else []
    return suggestion.text[: doubtful[0][1]] if doubtful else suggestion.text


def _marks(suggestion: Suggestion, condition: Condition) -> list[Mark]:
    marks: list[Mark] = []
    if condition.confidence:
        marks += [Mark(*span, "doubt") for span in _doubtful(suggestion, condition)]
    if condition.alignment:
        links = zip(word_spans(suggestion.text), suggestion.alignment or (), strict=False)
        marks += [Mark(*span, "aligned", source) for span, source in links if source]
    horizon = len(_up_to_horizon(suggestion, condition))
    if horizon < len(suggestion.text):
        marks.append(Mark(horizon, len(suggestion.text), "beyond"))
    return marks
