"""What speaks for or against an edit at a place, as features for the network.

Nearly all of it is counted in the training triples: how the edit fared among the same neighbours,
how usual its result is in the post-edits, and how well its words go with the source's.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from .edits import Repertoire
from .keyed import Keyed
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
        self, repertoire: Repertoire, sources: Sequence[Tokens], mts: Sequence[Tokens]
    ) -> None:
        self.places = repertoire.places(mts)
        self._repertoire, self._source, self._mt = repertoire, Keyed(sources), Keyed(mts)
        self._segment, self._start, self._edit = self.places
        self._first = self._mt.starts[self._segment] + self._start
        self._after = self._first + repertoire.old.lengths[self._edit]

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

    def has_helped(self, counts: Tally) -> np.ndarray:
        return counts(joined(_HELPED, self._contexts()[0])) > 0

    def features(self, counts: Tally) -> np.ndarray:
        """A row of feature numbers for each place."""
        columns = [
            *self._shape(),
            *self._record(counts),
            *self._fluency(counts),
            *self._adequacy(counts),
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
        return [joined(number, self._edit, *keys) for number, keys in enumerate(neighbours, 1)]

    def _source_contexts(self) -> np.ndarray:
        return joined(0, self._near(), self._edit[:, None])

    def _near(self) -> np.ndarray:
        share = (self._start + 0.5) / self._mt.lengths[self._segment]
        return self._source.near(self._segment, share, _REACH)

    def _shape(self) -> Iterator[np.ndarray]:
        old, new = self._after - self._first, self._repertoire.new.lengths[self._edit]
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
        length = self._repertoire.new.lengths[self._edit]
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
        new = self._repertoire.new
        length = new.lengths[self._edit]
        inside = getattr(new, layer)[new.starts[self._edit] + np.clip(offset, 0, length)]
        outside = np.where(offset < 0, self._first + offset, self._after + offset - length)
        return np.where(
            (offset >= 0) & (offset < length), inside, getattr(self._mt, layer)[outside]
        )

    def _adequacy(self, counts: Tally) -> Iterator[np.ndarray]:
        """How closely the word that goes, and the one that comes, is tied to a source word."""
        near = self._near()
        in_source = counts(joined(_IN_SOURCE, near))
        ties = []
        for words in (self._repertoire.lost[self._edit], self._repertoire.gained[self._edit]):
            together = counts(joined(_TOGETHER, near, words[:, None]))
            in_target = counts(joined(_IN_TARGET, words))
            dice = (2 * together / (in_source + in_target[:, None] + 1)).max(axis=1)
            ties.append(np.where(in_target > 0, _step(6 * np.minimum(dice, 1)), 0))
            yield joined(ties[-1], _level(in_target) // 2)
        yield joined(*ties)


def _step(values: np.ndarray) -> np.ndarray:
    return np.round(values) + 100  # Keys have no sign.


def _level(counts: np.ndarray) -> np.ndarray:
    return np.ceil(np.log2(counts + 1))


def _odds(helped: np.ndarray, tried: np.ndarray) -> np.ndarray:
    return _step(2 * np.log2((helped + 0.5) / (tried - helped + 1.5)))
