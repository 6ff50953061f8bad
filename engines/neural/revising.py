"""Pick and revise with a model that writes from left to right.

Kept phrases stay where they are, so none can be lost. Around one that was just revised, the model
chooses the word before it again, and writes what follows up to the next that is kept.
"""

from collections.abc import Iterator
from functools import partial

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
_BRANCHES = (4, 2)
"""Fewer than a look-up tries, since every cycle waits for them."""
_MORE_BRANCHES = (8,)
"""For when those all give the same word with other punctuation."""
_RIVALS = 5
_CLEARLY_BETTER = 1.5
"""A difference in log-probability."""
_SLACK = 3
"""How many words longer or shorter a stretch may become."""
_AGREEING = 4
"""After so many words that are as they were, the rest of a stretch is left as it is."""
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
        find = partial(other_wordings, self._predictor, translation.text, *phrase.target, count)
        return find(_BRANCHES) or find(_MORE_BRANCHES)

    def links(self, text: str) -> list[Link]:
        words = read_words(self._predictor, text, bare_words(text))
        return [(word.source, word.span) for word in words if word.source]

    def _in_phrases(self, draft: Translation) -> Translation:
        text, kept = draft.text, draft.phrases
        bounds = [0, *(end for phrase in kept for end in phrase.target), len(text)]
        gaps = [bare_words(text, *gap) for gap in zip(bounds[::2], bounds[1::2], strict=True)]
        # The word that leads up to a kept phrase was chosen for it, however unlikely it is alone.
        leading = [_LEADING_WORD.search(text[: phrase.target[0]]) for phrase in kept]
        fitted = {word.start() for word in leading if word}
        words = (
            word._replace(chance=1.0) if word.span[0] in fitted else word
            for word in read_words(self._predictor, text, [span for gap in gaps for span in gap])
        )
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
        if before[-1:].strip():
            return
        for found in self._predictor.suggest(before, words=1, count=count):
            elided = _ELIDED.match(found.text)
            word = elided[0] if elided else f"{found.text} "
            if _LEADING_WORD.fullmatch(word):
                yield word

    def _what_follows(self, draft: Translation, number: int) -> Change | None:
        """The words from the phrase to the next kept one, or else to the end of its sentence."""
        text, start = draft.text, draft.phrases[number].target[1]
        end = next(end for _, end in [*sentence_spans(text), (0, len(text))] if end >= start)
        following = [each.target for each in draft.phrases[number + 1 :] if each.target[0] < end]
        end = following[0][0] if following else end
        start += len(_SIGNS.findall(text[start:end])[0])
        old = text[start:end]
        # Nothing can lead up to a phrase that was deleted, and the model would only write it again.
        if not old or (following and following[0][1] == end):
            return None
        before, after = text[:start], text[end:]
        wordings = self._continuations(draft, before, old)
        if following and wordings:
            wordings = [old, *(each + space_between(each, after) for each in wordings)]
            scores = [self._leads_to(before + each, after) for each in wordings]
            return Change(start, end, wordings[scores.index(max(scores))])
        whole = [each for each in wordings if self._ends_sentence(before, each)]
        return Change(start, end, whole[0]) if whole else None

    def _continuations(self, draft: Translation, before: str, old: str) -> list[str]:
        """The model's, if it is not the old one, cut at each length that is near the old one's."""
        length = count_words(old)
        fresh, rest = self._until_it_rejoins(before, old, length + _SLACK)
        if not fresh or (fresh + rest).startswith(old.rstrip()):
            return []
        text = before + fresh
        # The model may not recognise the translator's wording, and go on to give its own.
        for word in read_words(self._predictor, text, bare_words(text, len(before))):
            written = text[slice(*word.span)]
            is_new = len(written) >= _CONTENT_WORD and written not in old
            if is_new and any(overlap(word.source or (0, 0), p.source) for p in draft.phrases):
                text, rest = text[: word.span[0]], ""
                break
        new = text[len(before) :]
        if rest:
            return [new + rest]
        return [new[:end] for _, end in word_spans(new)[max(length - _SLACK - 1, 0) :]]

    def _until_it_rejoins(self, before: str, old: str, most: int) -> tuple[str, str]:
        """The model's words and, once they agree with the old ones again, the rest of those."""
        fresh = ""
        # A word at a time, so that none is decoded in vain. The predictor remembers the others.
        for words in range(min(_AGREEING + 1, most), most + 1):
            fresh = "".join(each.text for each in self._predictor.suggest(before, words=words))
            spans = word_spans(fresh)
            if len(spans) < words:
                break
            last = fresh[spans[-_AGREEING][0] :]
            if old.count(last) == 1 and (rest := old.partition(last)[2].rstrip())[:1].isspace():
                return fresh, rest
        return fresh, ""

    def _ends_sentence(self, before: str, wording: str) -> bool:
        has_stop = sentence_spans(f"{wording} A")[-1][0] > len(wording)
        return has_stop or not self._predictor.suggest(before + wording, words=1)

    def _leads_to(self, before: str, after: str) -> float:
        joined = before + first_words(after, 2)
        return likelihood(self._predictor, joined) - likelihood(self._predictor, before)


def _changed(draft: Translation, number: int, change: Change | None) -> Translation:
    """With a change made just before the phrase of this number."""
    if change is None:
        return draft
    moved = (each.moved(change.growth) for each in draft.phrases[number:])
    return Translation(change.applied(draft.text), (*draft.phrases[:number], *moved))
