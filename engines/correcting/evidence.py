"""What speaks for or against an edit at a place, as features for the network.

Nearly all of it is counted in the training triples: how the edit fared among the same neighbours,
how usual its result is in the post-edits, how well its words go with the source's, and whether the
post-edits of similar sources have them.
"""

import copy
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from .edits import Candidates, Places, Repertoire
from .keyed import Keyed
from .precedents import NEAREST, Precedents, plain
from .tally import Tally, joined
from .tokens import Tokens

ROWS = 2**15
_REACH = 5
"""Source words on either side of the one that is as far into its text."""
_TRIED, _HELPED, _WRITTEN, _PROPOSED, _IN_SOURCE, _IN_TARGET, _TOGETHER = range(1, 8)
_LAYERS = ("exact", "endings")


class Evidence:
    """About all the places in some segments."""

    def __init__(
        self,
        repertoire: Repertoire,
        precedents: Precedents,
        sources: Sequence[Tokens],
        mts: Sequence[Tokens],
    ) -> None:
        self.sources, self._precedents = sources, list(precedents.nearest(sources))
        self.candidates = Candidates(repertoire, mts, self._precedents)
        self._source, self._mt = Keyed(sources), Keyed(mts)
        self._look_at(self.candidates.places)

    def only(self, kept: np.ndarray) -> Self:
        """About the places that are marked."""
        fewer = copy.copy(self)
        fewer._look_at(Places(*(column[kept] for column in self.places)))
        return fewer

    def _look_at(self, places: Places) -> None:
        self.places = places
        self._segment, self._start, self._edit, self._votes = places
        self._key = self.candidates.keys[self._edit]
        self._first = self._mt.starts[self._segment] + self._start
        self._after = self._first + self.candidates.old.lengths[self._edit]

    def lessons(self, post_edits: Sequence[Tokens], helped: np.ndarray) -> Iterator[np.ndarray]:
        """The keys to count, given the places at which the edit helps."""
        for keys in (*self._contexts(), self._source_contexts()):
            yield joined(_TRIED, keys)
            yield joined(_HELPED, keys[helped])
        written = Keyed(post_edits)
        for kind, texts in ((_WRITTEN, written), (_PROPOSED, self._mt)):
            for number, layer in enumerate(_LAYERS):
                keys = getattr(texts, layer)
                yield joined(kind, number, keys[:-1], keys[1:])
                yield joined(kind, number, keys[:-2], keys[1:-1], keys[2:])

        text = np.repeat(np.arange(len(post_edits)), written.lengths)
        place = np.arange(len(text)) - (np.cumsum(written.lengths) - written.lengths)[text]
        words = written.plain[written.starts[text] + place]
        near = self._source.near(text, (place + 0.5) / written.lengths[text], _REACH)
        yield joined(_TOGETHER, near, words[:, None])
        yield joined(_IN_TARGET, words)
        yield joined(_IN_SOURCE, self._source.plain)

    def is_promising(self, counts: Tally) -> np.ndarray:
        """For each place, whether its edit has helped before or leads to a precedent."""
        return (counts(joined(_HELPED, self._contexts()[0])) > 0) | (self._votes > 0)

    def features(self, counts: Tally) -> np.ndarray:
        """A row of feature numbers for each place."""
        columns = [
            *self._shape(),
            *self._record(counts),
            *self._fluency(counts),
            *self._adequacy(counts),
            *self._agreement(),
            *self._differences(counts),
        ]
        rows = (joined(number, column) % np.uint64(ROWS) for number, column in enumerate(columns))
        return np.column_stack([row.astype(np.int32) for row in rows])

    def _contexts(self) -> list[np.ndarray]:
        """The edit alone, and with its neighbours in several ways."""
        exact, endings = self._mt.exact, self._mt.endings
        left, right = self._first - 1, self._after
        neighbours = [
            (),
            (exact[left],),
            (exact[right],),
            (exact[left], exact[right]),
            (exact[left], exact[left - 1]),
            (exact[right], exact[right + 1]),
            (endings[left],),
            (endings[right],),
        ]
        return [joined(number, self._key, *keys) for number, keys in enumerate(neighbours, 1)]

    def _source_contexts(self) -> np.ndarray:
        return joined(0, self._near(), self._key[:, None])

    def _near(self) -> np.ndarray:
        share = (self._start + 0.5) / self._mt.lengths[self._segment]
        return self._source.near(self._segment, share, _REACH)

    def _shape(self) -> Iterator[np.ndarray]:
        old, new = self._after - self._first, self.candidates.new.lengths[self._edit]
        length = self._mt.lengths[self._segment]
        surplus = np.log((length + 1) / (self._source.lengths[self._segment] + 1))
        yield joined(old, new)
        yield joined(np.sign(new - old) + 1, _step(8 * surplus))
        yield _level(length)

    def _record(self, counts: Tally) -> Iterator[np.ndarray]:
        for keys in self._contexts():
            tried, helped = counts(joined(_TRIED, keys)), counts(joined(_HELPED, keys))
            yield joined(_level(helped), _level(tried - helped))
            yield _odds(helped, tried)
        keys = self._source_contexts()
        odds = np.sort(_odds(counts(joined(_HELPED, keys)), counts(joined(_TRIED, keys))), axis=1)
        yield from odds[:, [0, _REACH, -2, -1]].T

    def _fluency(self, counts: Tally) -> Iterator[np.ndarray]:
        """How often the runs of tokens across the edit's ends were written, before and after."""
        length = self.candidates.new.lengths[self._edit]
        for number, layer in enumerate(_LAYERS):
            for old_end, new_end in ((self._first, 0 * length), (self._after, length)):
                for run in ((-1, 0), (-2, -1, 0), (-1, 0, 1)):
                    before = [getattr(self._mt, layer)[old_end + offset] for offset in run]
                    after = [self._edited(layer, new_end + offset) for offset in run]
                    written = _level(counts(joined(_WRITTEN, number, *before)))
                    yield joined(written, _level(counts(joined(_WRITTEN, number, *after))))
                    yield joined(written, _level(counts(joined(_PROPOSED, number, *before))))

    def _edited(self, layer: str, offset: np.ndarray) -> np.ndarray:
        """The token that would stand so far from the edit's start, once it was made."""
        new = self.candidates.new
        length = new.lengths[self._edit]
        inside = getattr(new, layer)[new.starts[self._edit] + np.clip(offset, 0, length)]
        outside = np.where(offset < 0, self._first + offset, self._after + offset - length)
        return np.where(
            (offset >= 0) & (offset < length), inside, getattr(self._mt, layer)[outside]
        )

    def _adequacy(self, counts: Tally) -> Iterator[np.ndarray]:
        """How closely the word that goes, and the one that comes, is tied to a source word."""
        near = self._near()
        ties = []
        for words in (self.candidates.lost[self._edit], self.candidates.gained[self._edit]):
            ties.append(_tie(counts, near, words))
            yield joined(ties[-1], _level(counts(joined(_IN_TARGET, words))) // 2)
            yield (near == words[:, None]).any(axis=1)
        yield joined(*ties)

    def _agreement(self) -> Iterator[np.ndarray]:
        """Which precedents' post-edits have the tokens around the edit, before it and after."""
        likeness = np.array([[each.likeness for each in own] for own in self._precedents])
        alike = _step(10 * likeness[self._segment, 0])
        written = Keyed([each.post_edit for own in self._precedents for each in own])
        text = np.searchsorted(written.starts - 1, np.arange(len(written.plain)), "right") - 1
        owner, rank = np.divmod(np.maximum(text, 0), NEAREST)
        weights = likeness**3 / (likeness**3).sum(axis=1, keepdims=True).clip(1e-9)
        tables = {}
        for size in (1, 2, 3):
            runs = (np.roll(written.plain, -offset) for offset in range(size))
            keys = joined(owner, *runs)
            first = np.unique(joined(keys, rank), return_index=True)[1]
            distinct, back = np.unique(keys[first], return_inverse=True)
            shares = np.bincount(back, weights[owner[first], rank[first]])
            tables[size] = Tally(distinct, np.ceil(100 * shares))

        def share(keys: list[np.ndarray]) -> np.ndarray:
            return tables[len(keys)](joined(self._segment, *keys)) / 100

        yield joined(alike, self._votes & 1)
        yield self._votes
        voters = self._votes[:, None] >> np.arange(NEAREST) & 1
        yield joined(alike, _step(5 * (voters * weights[self._segment]).sum(axis=1)))
        yield joined(_step(10 * (voters * likeness[self._segment]).max(axis=1)), voters.sum(axis=1))
        length, gains, supports = self.candidates.new.lengths[self._edit], [], []
        for old_end, new_end in ((self._first, 0 * length), (self._after, length)):
            for run in ((-1, 0), (-2, -1, 0), (-1, 0, 1)):
                before = share([self._mt.plain[old_end + offset] for offset in run])
                after = share([self._edited("plain", new_end + offset) for offset in run])
                gains.append(after - before)
                supports.append(after)
                yield joined(np.ceil(4 * before), np.ceil(4 * after))
        yield joined(alike, _step(np.sum(gains, axis=0)))
        yield joined(alike, np.ceil(4 * np.min(supports, axis=0)))
        lost, gained = (
            share([each[self._edit]]) for each in (self.candidates.lost, self.candidates.gained)
        )
        yield joined(
            np.ceil(3 * lost), np.ceil(3 * gained), np.sign(length - self._after + self._first) + 1
        )

    def _differences(self, counts: Tally) -> Iterator[np.ndarray]:
        """Whether the edit's words translate what the nearest precedent's source has otherwise."""
        ours, theirs = [], []
        for source, (nearest, *_) in zip(self.sources, self._precedents, strict=True):
            own, other = plain(source), plain(nearest.source)
            ours.append(tuple(word for word in own if word not in other))
            theirs.append(tuple(word for word in other if word not in own))
        ties = []
        for words, others in ((self.candidates.lost, ours), (self.candidates.gained, theirs)):
            keyed = Keyed(others)
            share = (self._start + 0.5) / self._mt.lengths[self._segment]
            near = keyed.near(self._segment, share, 2)
            ties.append(_tie(counts, near, words[self._edit]))
            yield joined(
                ties[-1],
                (near == words[self._edit, None]).any(axis=1),
                _level(keyed.lengths[self._segment]),
            )
        yield joined(*ties, self._votes & 1)


def _tie(counts: Tally, near: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The highest Dice coefficient of each word with its row of source words."""
    together = counts(joined(_TOGETHER, near, words[:, None]))
    in_source, in_target = counts(joined(_IN_SOURCE, near)), counts(joined(_IN_TARGET, words))
    dice = (2 * together / (in_source + in_target[:, None] + 1)).max(axis=1)
    return np.where(in_target > 0, _step(6 * np.minimum(dice, 1)), 0)


def _step(values: np.ndarray) -> np.ndarray:
    return np.round(values) + 100  # Keys have no sign.


def _level(counts: np.ndarray) -> np.ndarray:
    return np.ceil(np.log2(counts + 1))


def _odds(helped: np.ndarray, tried: np.ndarray) -> np.ndarray:
    return _step(2 * np.log2((helped + 0.5) / (tried - helped + 1.5)))
