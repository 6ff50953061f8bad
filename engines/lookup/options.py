"""Translation options for each phrase of a source, as Caitra shows them (Koehn 2009)."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...texts.function_words import function_words
from ...texts.stems import Span, Token, folded, tokens
from ...texts.terms.matching import Occurrence, find_uses
from ...texts.words import is_unspaced, word_spans
from ..interface import Engine, Predictor, Suggestion
from .interface import HasPhraseOptions, PhraseOptions
from .wordings import other_wordings

_LONGEST = 3


def phrase_options(
    engine: Engine,
    source: str,
    languages: tuple[str, str],
    count: int = 5,
    *,
    predictor: Predictor | None = None,
    terms: Sequence[Occurrence] = (),
) -> list[PhraseOptions]:
    """In the order of the source. A term's approved translations lead, and no forbidden one shows.

    `predictor` is the engine's for this source, if one is open already.
    """
    if isinstance(engine, HasPhraseOptions):
        stops = function_words(languages[0])
        found = [
            each
            for each in engine.phrase_options(source, count)
            for words in [tokens(source[each.start : each.end])]
            if all(_is_content(word.text, stops) for word in (words[0], words[-1]))
        ]
    else:
        phrases = list(source_phrases(source, languages[0], terms))
        found = _from_translation(engine, predictor or engine.open(source), source, phrases, count)
    options = {(each.start, each.end): each.options for each in found}
    for each in terms:
        others = options.get((each.start, each.end), ())
        others = [text for text in others if not find_uses([each], text, languages[1])[0].form]
        options[each.start, each.end] = (*each.term.approved, *others)[:count]
    return [PhraseOptions(*span, texts) for span, texts in sorted(options.items()) if texts]


def _from_translation(
    engine: Engine, predictor: Predictor, source: str, phrases: list[Span], count: int
) -> list[PhraseOptions]:
    """The words of the engine's translation that are aligned with each phrase, and their other
    wordings; without alignment, the phrase translated alone."""
    best = next(iter(predictor.suggest("", details=True)), None)
    if best and best.alignment:
        found = [_in_context(predictor, best, phrase, count) for phrase in phrases]
    else:
        found = engine.look_up([source[start:end] for start, end in phrases])
    return [
        PhraseOptions(*phrase, tuple(filter(None, options))[:count])
        for phrase, options in zip(phrases, found, strict=True)
        if any(options)
    ]


def source_phrases(source: str, language: str, terms: Sequence[Occurrence]) -> Iterator[Span]:
    """Runs of a few words between function words, punctuation and terms."""
    stops, longest = function_words(language), _LONGEST + is_unspaced(language)

    def is_free(word: Token) -> bool:
        in_term = any(each.start <= word.start < each.end for each in terms)
        return _is_content(word.text, stops) and not in_term

    for content, run in groupby(tokens(source), is_free):
        words = list(run) if content else []
        for first in range(0, len(words), longest):
            yield words[first].start, words[first : first + longest][-1].end


def _is_content(word: str, stops: frozenset[str]) -> bool:
    return word[0].isalpha() and folded(word) not in stops


def _in_context(predictor: Predictor, best: Suggestion, phrase: Span, count: int) -> list[str]:
    spans = word_spans(best.text)
    aligned = [
        place
        for place, link in enumerate(best.alignment or ())
        if link and link[0] < phrase[1] and phrase[0] < link[1]
    ]
    if not aligned:
        return []
    # A stray link far away must not stretch the phrase over the whole sentence.
    runs = [[aligned[0]]]
    for place in aligned[1:]:
        if place - runs[-1][-1] > 2:
            runs.append([])
        runs[-1].append(place)
    run = max(runs, key=len)
    start = spans[run[0]][0]
    own = best.text[start : spans[run[-1]][1]].rstrip(".,;:!?")
    return [own, *other_wordings(predictor, best.text, start, start + len(own), count - 1)]
