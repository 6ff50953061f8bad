"""The places in some segments at which an edit could be made, and the tokens around each."""

import copy
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from .edits import Candidates, Places, Repertoire
from .keyed import Keyed
from .precedents import Precedents
from .tokens import Tokens

Run = list[np.ndarray]
"""Tokens in a row, each as a key for every place."""


class Sites:
    def __init__(
        self,
        repertoire: Repertoire,
        precedents: Precedents,
        sources: Sequence[Tokens],
        mts: Sequence[Tokens],
    ) -> None:
        self.sources, self.precedents = sources, list(precedents.nearest(sources))
        self.candidates = Candidates(repertoire, mts, self.precedents)
        self.source, self.mt = Keyed(sources), Keyed(mts)
        self._look_at(self.candidates.places)

    def only(self, kept: np.ndarray) -> Self:
        """Those that are marked."""
        fewer = copy.copy(self)
        fewer._look_at(Places(*(column[kept] for column in self.places)))
        return fewer

    def _look_at(self, places: Places) -> None:
        self.places = places
        self.segment, self.start, self.edit, self.votes = places
        self.key = self.candidates.keys[self.edit]
        self.first = self.mt.starts[self.segment] + self.start
        self.after = self.first + self.candidates.old.lengths[self.edit]
        """With `first`, the bounds of the old tokens among all those of `mt`."""

    @property
    def new_length(self) -> np.ndarray:
        return self.candidates.new.lengths[self.edit]

    def near(self, texts: Keyed, reach: int) -> np.ndarray:
        """In a text for each segment, the words that are as far into it as the edit is."""
        return texts.near(self.segment, (self.start + 0.5) / self.mt.lengths[self.segment], reach)

    def seams(self, layer: str) -> Iterator[tuple[Run, Run]]:
        """The runs of tokens across the edit's ends, before it is made and after."""
        length = self.new_length
        for old_end, new_end in ((self.first, 0 * length), (self.after, length)):
            for run in ((-1, 0), (-2, -1, 0), (-1, 0, 1)):
                before = [getattr(self.mt, layer)[old_end + offset] for offset in run]
                yield before, [self._edited(layer, new_end + offset) for offset in run]

    def _edited(self, layer: str, offset: np.ndarray) -> np.ndarray:
        """The token that would stand so far from the edit's start, once it was made."""
        new, length = self.candidates.new, self.new_length
        inside = getattr(new, layer)[new.starts[self.edit] + np.clip(offset, 0, length)]
        outside = np.where(offset < 0, self.first + offset, self.after + offset - length)
        return np.where((offset >= 0) & (offset < length), inside, getattr(self.mt, layer)[outside])
