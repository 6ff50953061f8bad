"""Text as a model's tokens, and which tokens agree with typed letters."""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from sentencepiece import SentencePieceProcessor

SPACE = "▁"
"""How sentencepiece writes the space before a word."""
LOOSE_MATCH = math.log(0.01)
"""The log-probability that a letter was typed with another accent or case than was meant."""
_QUOTES = str.maketrans("‘’‚ʼ`“”„‐‑–—", "'''''\"\"\"----")

Tokens = tuple[int, ...]


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _plain(chr(code)).lower()[0]
        return self[code]


_FOLDING = _Folding()


def fold(letters: str) -> str:
    """The letters without accents, capitals or typographic quotes, one for one."""
    return letters.translate(_FOLDING)


def _plain(letter: str) -> str:
    base, *marks = unicodedata.normalize("NFD", letter)
    return base.translate(_QUOTES) if all(map(unicodedata.combining, marks)) else letter


class Vocabulary:
    """The pieces of one side of a model."""

    def __init__(self, splitter: SentencePieceProcessor, ids: Mapping[str, int], size: int) -> None:
        self._splitter = splitter
        self._ids = ids
        self.end = ids["</s>"]
        self.pieces = [""] * size
        """The text of each token; empty for those that are not text and so are never suggested."""
        for piece, token in ids.items():
            if token < size and _is_text(piece):
                self.pieces[token] = piece
        self.unwritable = np.flatnonzero(
            [not piece and token != self.end for token, piece in enumerate(self.pieces)]
        )
        self.opens_word = [piece.startswith(SPACE) for piece in self.pieces]
        """For each token, whether it starts a word or ends the sentence."""
        self.opens_word[self.end] = True
        self.within_word = np.flatnonzero([piece[:1] not in SPACE for piece in self.pieces])
        ordered = sorted((fold(piece), token) for token, piece in enumerate(self.pieces) if piece)
        self._folded = [folded for folded, _ in ordered]
        self._tokens = np.array([token for _, token in ordered])
        self.encode = lru_cache(maxsize=8192)(self._encode)
        self.starting_with = lru_cache(maxsize=4096)(self._starting_with)

    def normalise(self, text: str) -> str:
        """The text in the model's letters, with `SPACE` before each word."""
        # Half of an emoji is a lone surrogate, which sentencepiece cannot take.
        spaced = " ".join(text.encode(errors="replace").decode().split())
        letters = self._splitter.normalize(spaced)
        known = self._ids
        return "".join(c if c in known or _plain(c) not in known else _plain(c) for c in letters)

    def split(self, word: str) -> list[str]:
        """The pieces that the model was trained to see for a word, which starts with `SPACE`."""
        if word == SPACE:
            return [SPACE]
        pieces = self._splitter.encode(word[1:], out_type=str)
        # A word of which the model knows nothing, such as an emoji, would only derail it.
        return pieces if any(piece in self._ids for piece in pieces if piece != SPACE) else []

    def _encode(self, word: str) -> Tokens:
        return tuple(self._ids.get(piece, self._ids["<unk>"]) for piece in self.split(word))

    def _starting_with(self, letters: str) -> tuple[np.ndarray, np.ndarray]:
        """The tokens whose piece starts with the letters, and for each 0 or `LOOSE_MATCH`."""
        folded = fold(letters)
        first = bisect_left(self._folded, folded)
        tokens = self._tokens[first : bisect_left(self._folded, folded + "\U0010ffff", first)]
        exact = [self.pieces[token].startswith(letters) for token in tokens.tolist()]
        return tokens, np.where(exact, np.float32(0), np.float32(LOOSE_MATCH))


def _is_text(piece: str) -> bool:
    marked = len(piece) > 2 and piece[0] + piece[-1] in ("<>", "><")
    return not marked and SPACE not in piece[1:] and not {"⁇", "\ufffd"} & set(piece)
