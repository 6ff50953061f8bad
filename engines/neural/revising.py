"""Pick and revise with a model that writes from left to right.

Kept phrases stay where they are, so none can be lost. Around one that was just revised, the model
chooses the word before it again, and writes what follows up to the next that is kept.
"""

from collections.abc import Iterator

import regex

from ...texts.sentences import sentence_spans
from ...texts.words import count_words, first_words, word_spans
from ..graphs.tokens import opens_sentence
from ..lookup.wordings import other_wordings
from ..revising.changes import Change, space_between
from ..revising.interface import Link, Phrase, Translation, overlap
from ..revising.phrasing import bare_words, phrases_of
from .predictor import NeuralPredictor
from .reading import likelihood, read_words

_LEADING_WORD = regex.compile(r"(?r)(?<!\w)\w{1,6}(?: |['’])\Z")
_ELIDED = regex.compile(r"\w+['’]")
_SIGNS = regex.compile(r"\W*")
_RIVALS = 5
_CLEARLY_BETTER = 1.5
"""A difference in log-probability."""
_SLACK = 3
"""How many words longer or shorter a stretch may become."""
_CONTENT_WORD = 4
"""Letters."""


class NeuralReviser:
    def __init__(self, source: str, predictor: NeuralPredictor) -> None:
        self._source, self._predictor = source, predictor

    def translate(self) -> Translation:
        found = self._predictor.suggest("")
        return self._in_phrases(Translation(found[0].text if found else "", ()))

    def translate_again(self, translation: Translation) -> Translation:
        kept = tuple(phrase for phrase in translation.phrases if phrase.state != "open")
        draft = Translation(translation.text, kept)
        for number, phrase in enumerate(kept):
            if phrase.state == "revised" and translation.wording(phrase):
                draft = _changed(draft, number, self._leading_word(draft, number))
                draft = _changed(draft, number + 1, self._what_follows(draft, number))
        return self._in_phrases(draft)

    def options(self, translation: Translation, phrase: Phrase, count: int) -> list[str]:
        return other_wordings(self._predictor, translation.text, *phrase.target, count)

    def links(self, text: str) -> list[Link]:
        words = read_words(self._predictor, text, bare_words(text))
        return [(word.source, word.span) for word in words if word.source]

    def _in_phrases(self, draft: Translation) -> Translation:
        text, kept = draft.text, draft.phrases
        bounds = [0, *(end for phrase in kept for end in phrase.target), len(text)]
        gaps = [bare_words(text, *gap) for gap in zip(bounds[::2], bounds[1::2], strict=True)]
        words = iter(read_words(self._predictor, text, [span for gap in gaps for span in gap]))
        phrases = phrases_of(self._source, [[next(words) for _ in gap] for gap in gaps], kept)
        whole = Phrase((0, len(self._source)), (0, len(text)))
        return Translation(text, tuple(phrases or [whole]))

    def _leading_word(self, draft: Translation, number: int) -> Change | None:
        """An article or a preposition that suits the phrase better than the one before it."""
        text, (start, end) = draft.text, draft.phrases[number].target
        free_from = draft.phrases[number - 1].target[1] if number else 0
        if opens_sentence(text[:start]) or not text[free_from:start].strip():
            return None
        rivals = [Change(start, start, word) for word in self._next_words(text[:start], 2)]
        word = _LEADING_WORD.search(text[:start])
        if word and word.start() >= free_from:
            before = text[: word.start()]
            others = [*self._next_words(before, _RIVALS), *[""] * (not opens_sentence(before))]
            rivals += [Change(*word.span(), other) for other in others if other != word[0]]
        end = start + len(first_words(text[start:end], 2))
        scores = {rival: likelihood(self._predictor, rival.applied(text[:end])) for rival in rivals}
        best = max(scores, key=scores.__getitem__, default=None)
        floor = likelihood(self._predictor, text[:end]) + _CLEARLY_BETTER
        return best if best and scores[best] > floor else None

    def _next_words(self, before: str, count: int) -> Iterator[str]:
        """Short ones only, each with the space or the apostrophe that it ends in."""
        for found in (
            self._predictor.suggest(before, words=1, count=count) if _spaced(before) else ()
        ):
            elided = _ELIDED.match(found.text)
            word = elided[0] if elided else f"{found.text} "
            if _LEADING_WORD.fullmatch(word):
                yield word

    def _what_follows(self, draft: Translation, number: int) -> Change | None:
        """The words from the phrase to the next kept one, or else to the end of its sentence."""
        text, phrase = draft.text, draft.phrases[number]
        later = draft.phrases[number + 1 :]
        end = min(
            later[0].target[0] if later else len(text),
            next(end for _, end in sentence_spans(text) if end >= phrase.target[1]),
        )
        start = _SIGNS.match(text, phrase.target[1], end).end()  # pyright: ignore
        length = count_words(text[start:end])
        # Nothing can lead up to a phrase that was deleted, and the model would only write it again.
        if not length or (later and end == later[0].target[0] == later[0].target[1]):
            return None
        before, after = text[:start], text[end:]
        found = self._predictor.suggest(before, words=length + _SLACK + 1, details=True)
        if not found or found[0].text.startswith(text[start:end]):
            return None
        new, spans = found[0].text, word_spans(found[0].text)
        taken = [each.source for each in draft.phrases]
        # The model may not recognise the translator's wording, and go on to give its own.
        repeats = [
            place
            for place, (span, link) in enumerate(zip(spans, found[0].alignment or (), strict=True))
            if link
            and span[1] - span[0] >= _CONTENT_WORD
            and any(overlap(link, s) for s in taken)
            and new[slice(*span)] not in text[start:end]
        ]
        cuts = spans[max(length - _SLACK - 1, 0) : min([length + _SLACK, *repeats])]
        wordings = [new[: cut[1]] for cut in cuts]
        if later and end == later[0].target[0]:
            wordings = [each + space_between(each, after) for each in wordings]
            best = max(
                [text[start:end], *wordings], key=lambda w: self._leads_to(before + w, after)
            )
            return Change(start, end, best)
        whole = [each for each in wordings if len(sentence_spans(f"{each} A")) > 1 or each == new]
        return Change(start, end, whole[0]) if whole else None

    def _leads_to(self, before: str, after: str) -> float:
        joined = before + first_words(after, 2)
        return likelihood(self._predictor, joined) - likelihood(self._predictor, before)


def _spaced(before: str) -> bool:
    return not before or before[-1].isspace()


def _changed(draft: Translation, number: int, change: Change | None) -> Translation:
    """With a change made just before the phrase of this number."""
    if change is None:
        return draft
    moved = (each.moved(change.growth) for each in draft.phrases[number:])
    return Translation(change.applied(draft.text), (*draft.phrases[:number], *moved))
