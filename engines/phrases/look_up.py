"""The translations that the system has for each phrase of a segment (Tsoukala 2014, figure 4.4)."""

from collections.abc import Mapping

from ..graphs.tokens import token_spans
from ..graphs.writing import Capitals, Writer
from ..lookup.interface import PhraseOptions
from .corpus import LONGEST
from .decoder import choose
from .lessons import Lessons
from .options import options_for

_LONGEST_SHOWN = 3


def phrase_options(
    source: str, lessons: Lessons, dictionary: Mapping[str, list[str]], count: int
) -> list[PhraseOptions]:
    """For every run of up to three words that it can translate."""
    options, spans, found = options_for(source, lessons, dictionary), token_spans(source), []
    chosen, choices = choose(options, lessons.language, lessons.model.weights.decoder)
    for span in range(len(spans) * LONGEST):
        first, more = divmod(span, LONGEST)
        own = spans[first : first + more + 1]
        if more >= _LONGEST_SHOWN or not all(source[start].isalnum() for start, _ in own):
            continue
        texts: dict[str, str] = {}
        for words in options.words[chosen[slice(*choices.firsts[span : span + 2])]]:
            writer = Writer("", "", Capitals(False, False))
            for word in words[words > 0]:
                writer.add(options.tokens[word])
            if writer.text[0].isalnum() and writer.text[-1].isalnum():
                texts.setdefault(writer.text.lower(), writer.text)
        if texts:
            found.append(PhraseOptions(own[0][0], own[-1][1], tuple(texts.values())[:count]))
    return found
