"""The words that TER compares, and where they stand in the text that they came from."""

from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from sacrebleu.metrics.ter import TER

from ...texts.words import word_spans
from .pairs import Pairs
from .scripts import Script
from .ter_search import Integers

Span = tuple[int, int]

# The pieces of a text that may change length on the way to a word: a letter with its accents and,
# under sacrebleu's normalisation, a hyphen that opens a line and an escaped XML sign.
_PIECE = regex.compile(r"(?=\S)\X")
_NORMALIZED_PIECE = regex.compile(
    rf"\n-|&(?:amp;)?[lg]t;|&(?:quot|amp);|{_PIECE.pattern}", regex.IGNORECASE
)


class TerWords:
    """Cuts texts in NFC into words, and gives them back with one space between each two."""

    def __init__(self, script: Script) -> None:
        self._asian = script in (Script.CHINESE, Script.JAPANESE)
        self._by_character = script is Script.OTHER_UNSPACED
        self._settings = TER(normalized=self._asian, asian_support=self._asian)

    def of_hypothesis(self, text: str) -> str:
        if self._by_character:
            text = " ".join(text[start:end] for start, end in word_spans(text))
        return self._settings.tokenizer(text.rstrip())

    def of_reference(self, text: str) -> str:
        words = self.of_hypothesis(text)
        # sacrebleu normalises a reference twice, and the second pass can cut further.
        return self._settings.tokenizer(words) if self._asian else words

    def signature(self, pairs: Pairs) -> str:
        signature = pairs.signature(self._settings)
        return signature.replace("tok:tercom", "tok:char") if self._by_character else signature

    def spans(self, text: str, words: str) -> list[Span]:
        """Where each of `words` stands in `text`, which is as it was given: cased, maybe not NFC.

        Cutting only adds spaces, so it is enough to know where each other character came from.
        """
        origins: list[Span] = []
        for piece in (_NORMALIZED_PIECE if self._asian else _PIECE).finditer(text):
            width = len(self.of_hypothesis(normalize("NFC", piece[0])).replace(" ", ""))
            if width == len(piece[0]):
                origins += [(place, place + 1) for place in range(*piece.span())]
            else:
                origins += [piece.span()] * width
        spans, used = [], 0
        for word in words.split():
            spans.append((origins[used][0], origins[used + len(word) - 1][1]))
            used += len(word)
        return spans


def number_words(texts: list[str]) -> tuple[Integers, Integers]:
    """The words of all the texts as numbers, and the bounds of each text among them."""
    # Arrow does this without a Python object for each word, which would cost more than the search.
    # An empty text goes in as missing, or it would come out as one empty word.
    encoded = [text.encode(errors="surrogatepass") or None for text in texts]
    words = pc.call_function(
        "split_pattern", [pa.array(encoded, pa.large_binary())], pc.SplitPatternOptions(" ")
    )
    numbers = words.flatten().dictionary_encode().indices
    return np.array(numbers, dtype=np.int32), np.array(words.offsets, dtype=np.int32)
