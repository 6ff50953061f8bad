"""Active interaction: the typist looks only at what the engine doubts (Casacuberta 2014)."""

import math
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ...engines import EngineError, Predictor, Suggestion
from ...texts.words import split_words, word_spans


class Checked(NamedTuple):
    text: str
    word_strokes: int


def is_doubtful(confidence: float, threshold: float) -> bool:
    """A threshold of 1 doubts everything, even what an engine is wholly sure of."""
    return confidence < threshold or threshold >= 1


def sentence_confidence(predictor: Predictor) -> tuple[str, float]:
    """The MT, and the geometric mean of its words' confidence."""
    text, confidence = _continuation(predictor, "")
    if not confidence or min(confidence) <= 0:
        return text, 0.0
    return text, math.exp(fmean(map(math.log, confidence)))


def check_words(predictor: Predictor, target: str, threshold: float) -> Checked:
    """The text left by a typist who corrects only doubtful words, and has the engine go on.

    A word is wrong if another is due at its place in `target`. After a word that was looked at, the
    typist also sees that the text ends too early.
    """
    spans, words = word_spans(target), split_words(target)
    text, strokes, done = "", 0, 0
    while done < len(words):
        suggested, confidence = _continuation(predictor, text)
        doubts = [is_doubtful(each, threshold) for each in confidence]
        doubts.append(doubts[-1] if doubts else threshold > 0)
        said, wanted = split_words(suggested), words[done:]
        places = _places(said, wanted)
        starts = [*(start for start, _ in word_spans(suggested)), len(suggested)]
        for doubt, word, place, start in zip(doubts, [*said, ""], places, starts, strict=True):
            if doubt and word != [*wanted, ""][place]:
                text, strokes, done = text + suggested[:start], strokes + 1, done + place
                break
        else:
            return Checked(text + suggested, strokes)
        if done < len(words):
            before = spans[done - 1][1] if done and text[-1:].strip() else spans[done][0]
            done += 1
            text += target[before : spans[done][0] if done < len(words) else None]
    return Checked(text.rstrip(), strokes)


def _continuation(predictor: Predictor, prefix: str) -> tuple[str, tuple[float, ...]]:
    best, *_ = predictor.suggest(prefix, details=True) or [Suggestion("", ())]
    if best.confidence is None:
        raise EngineError("Active interaction needs an engine that gives its confidence.")
    return best.text, best.confidence


def _places(said: list[str], wanted: list[str]) -> list[int]:
    """For each word said, and for their end: how many wanted words the ones before it stand for."""
    places = [0]
    for tag, start, end, first, _ in Levenshtein.opcodes(said, wanted).as_list():
        places += [first + (tag != "delete") * (step + 1) for step in range(end - start)]
    return places
