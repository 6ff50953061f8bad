"""What speaks for or against an edit at a place, as features for the network.

Nearly all of it is counted in the training triples: how the edit fared among the same neighbours,
how usual its result is in the post-edits, how well its words go with the source's, and whether the
post-edits of similar sources have them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from .agreement import agreement
from .keyed import Keyed
from .precedents import plain
from .sites import Sites
from .tally import Tally, joined, step
from .tokens import Tokens

ROWS = 2**15
_REACH = 5
"""Source words on either side of the one that is as far into its text."""
_TRIED, _HELPED, _WRITTEN, _PROPOSED, _IN_SOURCE, _IN_TARGET, _TOGETHER = range(1, 8)
_LAYERS = ("exact", "endings")


def lessons(sites: Sites, post_edits: Sequence[Tokens], helped: np.ndarray) -> Iterator[np.ndarray]:
    """The keys to count, given the places at which the edit helps."""
    for keys in (*_contexts(sites), _source_contexts(sites)):
        yield joined(_TRIED, keys)
        yield joined(_HELPED, keys[helped])
    written = Keyed(post_edits)
    for kind, texts in ((_WRITTEN, written), (_PROPOSED, sites.mt)):
        for number, layer in enumerate(_LAYERS):
            keys = getattr(texts, layer)
            yield joined(kind, number, keys[:-1], keys[1:])
            yield joined(kind, number, keys[:-2], keys[1:-1], keys[2:])

    text = np.repeat(np.arange(len(post_edits)), written.lengths)
    place = np.arange(len(text)) - (np.cumsum(written.lengths) - written.lengths)[text]
    words = written.plain[written.starts[text] + place]
    near = sites.source.near(text, (place + 0.5) / written.lengths[text], _REACH)
    yield joined(_TOGETHER, near, words[:, None])
    yield joined(_IN_TARGET, words)
    yield joined(_IN_SOURCE, sites.source.plain)


def is_promising(sites: Sites, counts: Tally) -> np.ndarray:
    """For each place, whether its edit has helped before or leads to a precedent."""
    return (counts(joined(_HELPED, _contexts(sites)[0])) > 0) | (sites.votes > 0)


def features(sites: Sites, counts: Tally) -> np.ndarray:
    """A row of feature numbers for each place."""
    columns = [
        *_shape(sites),
        *_record(sites, counts),
        *_fluency(sites, counts),
        *_adequacy(sites, counts),
        *agreement(sites),
        *_differences(sites, counts),
    ]
    rows = (joined(number, column) % np.uint64(ROWS) for number, column in enumerate(columns))
    return np.column_stack([row.astype(np.int32) for row in rows])


def _contexts(sites: Sites) -> list[np.ndarray]:
    """The edit alone, and with its neighbours in several ways."""
    exact, endings = sites.mt.exact, sites.mt.endings
    left, right = sites.first - 1, sites.after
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
    return [joined(number, sites.key, *keys) for number, keys in enumerate(neighbours, 1)]


def _source_contexts(sites: Sites) -> np.ndarray:
    return joined(0, sites.near(sites.source, _REACH), sites.key[:, None])


def _shape(sites: Sites) -> Iterator[np.ndarray]:
    old, new = sites.after - sites.first, sites.new_length
    length = sites.mt.lengths[sites.segment]
    surplus = np.log((length + 1) / (sites.source.lengths[sites.segment] + 1))
    yield joined(old, new)
    yield joined(np.sign(new - old) + 1, step(8 * surplus))
    yield _level(length)


def _record(sites: Sites, counts: Tally) -> Iterator[np.ndarray]:
    for keys in _contexts(sites):
        tried, helped = counts(joined(_TRIED, keys)), counts(joined(_HELPED, keys))
        yield joined(_level(helped), _level(tried - helped))
        yield _odds(helped, tried)
    keys = _source_contexts(sites)
    odds = np.sort(_odds(counts(joined(_HELPED, keys)), counts(joined(_TRIED, keys))), axis=1)
    yield from odds[:, [0, _REACH, -2, -1]].T


def _fluency(sites: Sites, counts: Tally) -> Iterator[np.ndarray]:
    """How often the runs of tokens across the edit's ends were written, before and after."""
    for number, layer in enumerate(_LAYERS):
        for before, after in sites.seams(layer):
            written = _level(counts(joined(_WRITTEN, number, *before)))
            yield joined(written, _level(counts(joined(_WRITTEN, number, *after))))
            yield joined(written, _level(counts(joined(_PROPOSED, number, *before))))


def _adequacy(sites: Sites, counts: Tally) -> Iterator[np.ndarray]:
    """How closely the word that goes, and the one that comes, is tied to a source word."""
    near = sites.near(sites.source, _REACH)
    ties = []
    for words in (sites.candidates.lost[sites.edit], sites.candidates.gained[sites.edit]):
        ties.append(_tie(counts, near, words))
        yield joined(ties[-1], _level(counts(joined(_IN_TARGET, words))) // 2)
        yield (near == words[:, None]).any(axis=1)
    yield joined(*ties)


def _differences(sites: Sites, counts: Tally) -> Iterator[np.ndarray]:
    """Whether the edit's words translate what the nearest precedent's source has otherwise."""
    ours, theirs = [], []
    for source, (nearest, *_) in zip(sites.sources, sites.precedents, strict=True):
        own, other = plain(source), plain(nearest.source)
        ours.append(tuple(word for word in own if word not in other))
        theirs.append(tuple(word for word in other if word not in own))
    ties = []
    for words, others in ((sites.candidates.lost, ours), (sites.candidates.gained, theirs)):
        keyed = Keyed(others)
        near = sites.near(keyed, 2)
        ties.append(_tie(counts, near, words[sites.edit]))
        yield joined(
            ties[-1],
            (near == words[sites.edit, None]).any(axis=1),
            _level(keyed.lengths[sites.segment]),
        )
    yield joined(*ties, sites.votes & 1)


def _tie(counts: Tally, near: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The highest Dice coefficient of each word with its row of source words."""
    together = counts(joined(_TOGETHER, near, words[:, None]))
    in_source, in_target = counts(joined(_IN_SOURCE, near)), counts(joined(_IN_TARGET, words))
    dice = (2 * together / (in_source + in_target[:, None] + 1)).max(axis=1)
    return np.where(in_target > 0, step(6 * np.minimum(dice, 1)), 0)


def _level(counts: np.ndarray) -> np.ndarray:
    return np.ceil(np.log2(counts + 1))


def _odds(helped: np.ndarray, tried: np.ndarray) -> np.ndarray:
    return step(2 * np.log2((helped + 0.5) / (tried - helped + 1.5)))
