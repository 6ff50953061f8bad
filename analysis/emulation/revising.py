"""The simulated reviser of Aleze et al. (section 5.3), who knows the reference and only clicks."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engines.revising.following import revised
from ...engines.revising.interface import Link, Reviser, Span, Translation, overlap
from ...engines.revising.picking import suggested_pick
from ...texts.words import splits_word
from ..quality import bleu


class Outcome(NamedTuple):
    text: str
    clicks: int = 0
    keystrokes: int = 0


class Cycle(NamedTuple):
    number: int
    """Of the picked phrase."""
    wording: str
    post_edited: str
    """With the wording in its place, and no more."""
    result: Translation


class SimulatedReviser:
    def __init__(self, reviser: Reviser, reference: str, language: str, options: int) -> None:
        """`options` is how many are shown for a picked phrase."""
        self._reviser, self._language, self._count = reviser, language, options
        self._reference, self._links = reference, reviser.links(reference)

    def outcomes(self, cycles: int) -> dict[str, Outcome]:
        """What each way of working makes of the MT. A segment that none improves is left alone."""
        mt = self._reviser.translate()
        options = dict(self._options(mt))
        tried = list(self._cycles(mt, options))
        critical = self._best(mt, tried, [each.result.text for each in tried])
        by_hand = self._best(mt, tried, [each.post_edited for each in tried])
        outcomes = {"MT": Outcome(mt.text)}
        for name, cycle in (("PE*1", critical), ("PE*1, its own best", by_hand)):
            edited = cycle and Outcome(cycle.post_edited, 1, len(cycle.wording))
            outcomes[name] = edited or outcomes["MT"]

        translation, cycle, clicks = mt, critical, 0
        for done in range(1, cycles + 1):
            if cycle:
                translation, clicks = cycle.result, clicks + 2
            outcomes[f"PR*{done}"] = Outcome(translation.text, clicks)
            if cycle and done < cycles:
                later = list(self._cycles(translation, dict(self._options(translation))))
                cycle = self._best(translation, later, [each.result.text for each in later])

        at_random = random.Random(mt.text).choice(list(options)) if options else None
        for name, number in (("the engine", suggested_pick(mt)), ("chance", at_random)):
            made = [Outcome(each.result.text, 1) for each in tried if each.number == number]
            outcomes[f"PR*1, picked by {name}"] = made[0] if made else outcomes["MT"]
        outcomes["PR*1, revised by the engine"] = outcomes["MT"]
        if critical:
            first = self._cycle(mt, critical.number, options[critical.number][0])
            outcomes["PR*1, revised by the engine"] = Outcome(first.result.text, 1)
        return outcomes

    def _options(self, translation: Translation) -> Iterator[tuple[int, list[str]]]:
        """Those of each phrase that could be picked."""
        for number, phrase in enumerate(translation.phrases):
            if phrase.state == "open":
                # Without a link, none can be correct.
                linked = any(overlap(source, phrase.source) for source, _ in self._links)
                found = self._reviser.options(translation, phrase, self._count) if linked else []
                yield number, found

    def _cycles(self, translation: Translation, options: dict[int, list[str]]) -> Iterator[Cycle]:
        """For each phrase, the cycle with its longest correct option, unless it has that."""
        for number, wordings in options.items():
            phrase = translation.phrases[number]
            own = translation.wording(phrase)
            correct = [
                wording
                for wording in (own, *wordings)
                if is_correct(phrase.source, wording, self._reference, self._links)
            ]
            if (longest := max(correct, key=len, default=own)) != own:
                yield self._cycle(translation, number, longest)

    def _cycle(self, translation: Translation, number: int, wording: str) -> Cycle:
        edited = revised(translation, number, wording)
        return Cycle(number, wording, edited.text, self._reviser.translate_again(edited))

    def _best(self, now: Translation, cycles: Sequence[Cycle], texts: list[str]) -> Cycle | None:
        """The cycle whose text has the highest BLEU, if that is higher than now."""
        lowered = [text.lower() for text in (now.text, *texts)]
        scores = bleu(lowered, [self._reference.lower()] * len(lowered), self._language)["bleu"]
        return [None, *cycles][int(scores.argmax())]


def is_correct(source: Span, wording: str, reference: str, links: Sequence[Link]) -> bool:
    """Whether the reference has the wording, and no link leaves the pair (section 4.2)."""
    for start in range(len(reference) - len(wording) + 1):
        end = start + len(wording)
        if reference[start:end].lower() != wording.lower():
            continue
        sides = {(overlap(ours, source), overlap(theirs, (start, end))) for ours, theirs in links}
        whole_words = not splits_word(reference, start) and not splits_word(reference, end)
        if whole_words and sides - {(False, False)} == {(True, True)}:
            return True
    return False
