"""Typists who correct a whole continuation, and how often an engine predicts what comes next."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ...engines import Predictor
from ...study.protocol.conditions import Condition
from ...study.typist import ideal_actions
from ...texts.words import split_words, word_spans

_IN_THE_BOX = Condition.model_validate({"preset": "itp", "start": "mt"})


class Strokes(NamedTuple):
    keys: int
    mouse_actions: int


def character_strokes(predictor: Predictor, target: str) -> Strokes:
    """What KSMR counts: a key for each correction and for a cut, and an action to confirm."""
    keys = jumps = caret = 0
    for action in ideal_actions(target, _IN_THE_BOX, "", predictor):
        keys += 1
        jumps += action.offset != caret
        caret = action.offset + 1
    return Strokes(keys, jumps + 1)


def word_strokes(predictor: Predictor, target: str, rejections: int = 0) -> Strokes:
    """What WSR counts: the words typed, and one stroke to cut off a surplus (Casacuberta 2014).

    Before typing a word, the typist rejects up to so many in its place, with a mouse action each.
    Typing the last word ends the segment.
    """
    knowing, words = predictor.toward(target), split_words(target)
    prefixes = [target[:start] for start, _ in word_spans(target)]
    typed = clicks = done = 0
    rejected: list[str] = []
    while done < len(words):
        suggested = split_words(_best(knowing, prefixes[done], None, rejected))
        right = Prefix.similarity(suggested, words[done:])
        done += right
        rejected = [] if right else rejected
        if done == len(words):
            typed += len(suggested) > right
        elif right < len(suggested) and len(rejected) < rejections:
            # The wrong word may have been broken off.
            whole = _best(predictor, prefixes[done], 1, rejected).strip()
            rejected.append(whole if whole.startswith(suggested[right]) else suggested[right])
            clicks += 1
        else:
            typed, done, rejected = typed + 1, done + 1, []
    return Strokes(typed, clicks)


def words_predicted(predictor: Predictor, target: str) -> int:
    """The words that are suggested after the true words before them (Tsoukala 2014)."""
    knowing = predictor.toward(target)
    return sum(
        _best(knowing, target[:start], 1).strip() == target[start:end]
        for start, end in word_spans(target)
    )


def letters_predicted(predictor: Predictor, target: str) -> int:
    """The same for each character, spaces included."""
    knowing = predictor.toward(target)
    return sum(_best(knowing, target[:at], 1)[:1] == letter for at, letter in enumerate(target))


def _best(
    predictor: Predictor, prefix: str, words: int | None, rejected: Sequence[str] = ()
) -> str:
    suggestions = predictor.suggest(prefix, words=words, rejected=rejected)
    return suggestions[0].text if suggestions else ""
