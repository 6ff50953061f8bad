"""The words that TER compares, and where they stand in the text that they came from."""

import re
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray
from sacrebleu.metrics.ter import TER

from ...texts.words import split_words
from .pairs import Pairs
from .scripts import Script

Integers = NDArray[np.int32]
Span = tuple[int, int]

# The pieces of a text that may change length on the way to a word: a letter with its accents and,
# under sacrebleu's normalisation, a hyphen that opens a line and an escaped XML sign.
_PIECE = regex.compile(r"(?=\S)\X")
_NORMALIZED_PIECE = regex.compile(
    rf"\n-|&(?:amp;)?[lg]t;|&(?:quot|amp);|{_PIECE.pattern}", regex.IGNORECASE
)
_HAN_RUN = re.compile(r"([\u4e00-\u9fff]+)")
_ANY_HAN = "一"


class TerWords:
    """Cuts texts in NFC into words, as sacrebleu does, and gives them back parted by spaces."""

    def __init__(self, script: Script) -> None:
        self._asian = script in (Script.CHINESE, Script.JAPANESE)
        self._by_character = script is Script.OTHER_UNSPACED
        self._settings = TER(normalized=self._asian, asian_support=self._asian)

    def of_hypotheses(self, texts: list[str]) -> list[str]:
        return self._cut(texts, passes=1)

    def of_references(self, texts: list[str]) -> list[str]:
        # sacrebleu normalises a reference twice, and the second pass can cut further.
        return self._cut(texts, passes=2)

    def _cut(self, texts: list[str], passes: int) -> list[str]:
        if self._asian:
            return self._cut_around_han(texts, passes)
        if self._by_character:
            texts = [" ".join(split_words(text)) for text in texts]
        # A printable text has no white space but spaces, which leaves the tokeniser only its case
        # to change. Calling it all the same would cost more than the search.
        tokenize = self._settings.tokenizer
        return [text.lower().strip() if text.isprintable() else tokenize(text) for text in texts]

    def _cut_around_han(self, texts: list[str], passes: int) -> list[str]:
        """Give the tokeniser, which is slow here, only what lies between Han characters, once.

        It makes a word of each Han character, and none of its rules looks past one.
        """
        pieces = [_HAN_RUN.split(f" {text.rstrip()} ") for text in texts]
        gaps = list({gap for parts in pieces for gap in parts[::2]})
        line = _ANY_HAN.join(["", *gaps, ""])
        for _ in range(passes):
            line = self._settings.tokenizer(line)
        cut_gaps = dict(zip(gaps, line.split(_ANY_HAN)[1 : len(gaps) + 1], strict=True))
        for parts in pieces:
            parts[::2] = [cut_gaps[gap] for gap in parts[::2]]
            parts[1::2] = [" ".join(run) for run in parts[1::2]]
        return ["".join(parts).strip() for parts in pieces]

    def signature(self, pairs: Pairs) -> str:
        signature = pairs.signature(self._settings)
        return signature.replace("tok:tercom", "tok:char") if self._by_character else signature

    def spans(self, text: str, words: str) -> list[Span]:
        """Where each of `words` stands in `text`, which is as it was given: cased, maybe not NFC.

        Cutting only adds spaces, so it is enough to know where each other character came from.
        """
        pieces = list((_NORMALIZED_PIECE if self._asian else _PIECE).finditer(text))
        results = self.of_hypotheses([normalize("NFC", piece[0]) for piece in pieces])
        origins: list[Span] = []
        for piece, result in zip(pieces, results, strict=True):
            width = len(result.replace(" ", ""))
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
    lines = pa.array(encoded, pa.large_binary()).view(pa.large_string())
    words = pc.call_function("ascii_split_whitespace", [lines])
    numbers = words.flatten().dictionary_encode().indices
    return np.array(numbers, dtype=np.int32), np.array(words.offsets, dtype=np.int32)
