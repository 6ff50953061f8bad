"""Whether the post-edits of similar sources bear an edit out, as features for the network."""

from collections.abc import Iterator

import numpy as np

from .keyed import Keyed
from .precedents import NEAREST
from .sites import Run, Sites
from .tally import Tally, joined, step


def agreement(sites: Sites) -> Iterator[np.ndarray]:
    likeness = np.array([[each.likeness for each in own] for own in sites.precedents])
    weights = likeness**3 / (likeness**3).sum(axis=1, keepdims=True).clip(1e-9)
    alike = step(10 * likeness[sites.segment, 0])
    yield from _votes(sites.votes, alike, likeness[sites.segment], weights[sites.segment])
    yield from _wordings(sites, alike, _Shares(sites, weights))


def _votes(
    votes: np.ndarray, alike: np.ndarray, likeness: np.ndarray, weights: np.ndarray
) -> Iterator[np.ndarray]:
    """Which precedents the edit leads to."""
    voters = votes[:, None] >> np.arange(NEAREST) & 1
    yield joined(alike, votes & 1)
    yield votes
    yield joined(alike, step(5 * (voters * weights).sum(axis=1)))
    yield joined(step(10 * (voters * likeness).max(axis=1)), voters.sum(axis=1))


class _Shares:
    """How much of the weight of a segment's precedents lies with those that have a run."""

    def __init__(self, sites: Sites, weights: np.ndarray) -> None:
        written = Keyed([each.post_edit for own in sites.precedents for each in own])
        text = np.searchsorted(written.starts - 1, np.arange(len(written.plain)), "right") - 1
        owner, rank = np.divmod(np.maximum(text, 0), NEAREST)
        self._segment, self._percent = sites.segment, dict[int, Tally]()
        for size in (1, 2, 3):
            keys = joined(owner, *(np.roll(written.plain, -offset) for offset in range(size)))
            first = np.unique(joined(keys, rank), return_index=True)[1]
            distinct, back = np.unique(keys[first], return_inverse=True)
            shares = np.bincount(back, weights[owner[first], rank[first]])
            self._percent[size] = Tally(distinct, np.ceil(100 * shares))

    def of(self, run: Run) -> np.ndarray:
        return self._percent[len(run)](joined(self._segment, *run)) / 100


def _wordings(sites: Sites, alike: np.ndarray, shares: _Shares) -> Iterator[np.ndarray]:
    """Which have the tokens around the edit, before it and after."""
    seams = [(shares.of(old), shares.of(new)) for old, new in sites.seams("plain")]
    yield from (joined(np.ceil(4 * old), np.ceil(4 * new)) for old, new in seams)
    before, after = np.array(seams).swapaxes(0, 1)
    yield joined(alike, step((after - before).sum(axis=0)))
    yield joined(alike, np.ceil(4 * after.min(axis=0)))
    lost = shares.of([sites.candidates.lost[sites.edit]])
    gained = shares.of([sites.candidates.gained[sites.edit]])
    growth = np.sign(sites.new_length - (sites.after - sites.first))
    yield joined(np.ceil(3 * lost), np.ceil(3 * gained), growth + 1)
