"""Where a glossary's terms stand in a source, and what a translation made of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..stems import Span, find_phrase, folded, stands_at, stem, stems_of_forms, token_texts, tokens
from .glossary import Term


@dataclass(frozen=True, slots=True)
class Occurrence:
    start: int
    end: int
    term: Term


type Verdict = Literal["preferred", "admitted", "forbidden", "other"]


class Use(NamedTuple):
    verdict: Verdict
    form: str
    """As the translation has it. Empty where it has none of the glossary's."""

    @property
    def approved(self) -> bool:
        return self.verdict in ("preferred", "admitted")


class TermFinder:
    def __init__(self, terms: Iterable[Term], language: str) -> None:
        self._language = language
        self._by_first_word: dict[str, list[tuple[list[str], Term]]] = {}
        for term in terms:
            words = token_texts(term.source)
            for key in stems_of_forms(words[0], language) if words else ():
                self._by_first_word.setdefault(key, []).append((words, term))

    def find(self, source: str) -> list[Occurrence]:
        """In order. Of terms that overlap, the longest counts, and then the one spelled alike."""
        text, found = tokens(source), []
        for place, token in enumerate(text):
            for words, term in self._by_first_word.get(stem(token.text, self._language), ()):
                if stands_at(words, text, place, self._language):
                    end = text[place + len(words) - 1].end
                    inflected = folded(source[token.start : end]) != folded(term.source)
                    found.append(((-len(words), inflected), Occurrence(token.start, end, term)))
        return apart(each for _, each in sorted(found, key=lambda pair: pair[0]))


def apart(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """In the order of the text, without those that overlap an earlier one."""
    kept: list[Occurrence] = []
    for each in occurrences:
        if all(each.end <= other.start or other.end <= each.start for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)


def find_uses(occurrences: Sequence[Occurrence], translation: str, language: str) -> list[Use]:
    """One for each occurrence. No stretch of the translation counts for two.

    Longer renderings go first, so that "frein" is not found within "patin de frein", nor an
    approved word within a forbidden phrase.
    """
    candidates: list[tuple[int, int, Span, int, Verdict]] = [
        (-len(token_texts(text)), rank, span, number, verdict)
        for number, occurrence in enumerate(occurrences)
        for rank, (text, verdict) in enumerate(_renderings(occurrence.term))
        for span in find_phrase(text, translation, language)
    ]
    uses, taken = [Use("other", "")] * len(occurrences), list[Span]()
    for *_, (start, end), number, verdict in sorted(candidates):
        if not uses[number].form and all(end <= low or high <= start for low, high in taken):
            uses[number] = Use(verdict, translation[start:end])
            taken.append((start, end))
    return uses


def _renderings(term: Term) -> list[tuple[str, Verdict]]:
    return [
        *((text, "preferred") for text in term.approved[:1]),
        *((text, "admitted") for text in term.approved[1:]),
        *((text, "forbidden") for text in term.forbidden),
    ]
