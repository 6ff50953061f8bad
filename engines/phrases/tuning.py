"""Tuning the decoder's weights for expected BLEU (Smith and Eisner 2006)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import minimize

from ...texts.compiling import compiled
from ...texts.ngram_matches import count_matches
from ...texts.progress import Progress
from ..graphs.lattice import NONE, Indices, Scores, best_paths
from ..graphs.tokens import bare_tokens
from .decoder import NARROW, WEIGHTS, Search, decode
from .lessons import Lessons
from .model import Model
from .options import Options, options_for
from .vocabulary import Numbering, written_tokens

FEWEST_SEGMENTS = 500
"""A smaller corpus cannot spare enough to tune on, and keeps the starting weights."""

_MOST_HELD_OUT = 800
_BLOCK = 40
_LONGEST_TUNED = 60
_ROUNDS = 5
_PATHS = 60
_ORDERS = 4
_SHARPNESS = 4.0
_CAUTION = 0.02


class _Pool(NamedTuple):
    """Translations of one segment."""

    features: Scores
    counts: Scores
    """The matched n-grams of each order, and then all n-grams of each."""


def held_out(pairs: Sequence[tuple[str, str]]) -> tuple[list[int], list[tuple[str, str]]]:
    """The places of the segments to leave out, and those of them to tune on, if there are enough.

    They are blocks spread over the corpus, since single ones would be too like their neighbours.
    """
    blocks = min(len(pairs) // 5, _MOST_HELD_OUT) // _BLOCK
    firsts = [(2 * block + 1) * len(pairs) // (2 * blocks) for block in range(blocks)]
    chosen = dict(pair for first in firsts for pair in pairs[first : first + _BLOCK])
    places = [place for place, (source, _) in enumerate(pairs) if source in chosen]
    short = [pair for pair in chosen.items() if 0 < len(bare_tokens(pair[0])) <= _LONGEST_TUNED]
    enough = len(short) >= _BLOCK and 2 * len(places) <= len(pairs) >= FEWEST_SEGMENTS
    return places, short if enough else []


def normalised(weights: Scores) -> Scores:
    """As Moses scales them, so that a pruning threshold means the same for both."""
    return weights / np.abs(weights[:-1]).sum()


def tune(model: Model, pairs: Sequence[tuple[str, str]], progress: Progress) -> Scores:
    lessons, weights = Lessons.none(model), np.array([*WEIGHTS.values()])
    options = [options_for(source, lessons, {}) for source, _ in pairs]
    references = [written_tokens(target, model.vocabulary.names) for _, target in pairs]
    pools: list[list[_Pool]] = [[] for _ in pairs]
    chance = np.random.default_rng(0)
    for done in range(_ROUNDS):
        progress("Tuning", done, _ROUNDS)
        for own, reference, pool in zip(options, references, pools, strict=True):
            search = decode(own, lessons.language, weights, NARROW)
            pool.append(_translations(search, own, reference, chance))
        weights = _optimise(pools, sum(map(len, references)), weights)
    progress("Tuning", _ROUNDS, _ROUNDS)
    return normalised(weights)


def _translations(
    search: Search, options: Options, reference: list[str], chance: np.random.Generator
) -> _Pool:
    """The best paths through arcs drawn at random, the better arcs the likelier."""
    lattice = search.lattice
    paths = best_paths(lattice.arcs)
    through = paths.through(lattice.arcs)
    distinct = np.unique(-through.round(6), return_index=True)[1]
    distinct = distinct[np.isfinite(through[distinct])]
    drawn = distinct[np.unique((chance.random(_PATHS) ** 3 * len(distinct)).astype(int))]
    walks = np.full((len(drawn), len(options.between)), NONE, np.int32)
    _walk(*lattice.arcs[:2], paths.arrival, paths.departure, drawn, walks)

    arcs, taken = np.maximum(walks, 0), walks != NONE
    rows = search.option[lattice.phrase[arcs]]
    features = np.concatenate([search.path_features[arcs], options.features[rows]], axis=2)
    wanted = np.array([*map(Numbering(options.tokens).__getitem__, reference)], np.int32)
    words = (options.words[rows] * taken[..., None]).reshape(len(drawn), -1)
    sizes = (words > 0).sum(axis=1)
    texts = np.hstack([words, np.tile(wanted, (len(drawn), 1))])
    lengths = np.column_stack([sizes, np.full(len(drawn), len(wanted))])
    bounds = np.cumsum(np.append(0, lengths), dtype=np.int32)
    matches = np.zeros((len(drawn), _ORDERS), np.int32)
    count_matches(texts[texts > 0], bounds, np.arange(0, len(bounds), 2, dtype=np.int32), matches)
    totals = np.maximum(sizes[:, None] - np.arange(_ORDERS), 0)
    return _Pool(
        (features * taken[..., None]).sum(axis=1), np.hstack([matches, totals], dtype=float)
    )


@compiled()
def _walk(
    origin: Indices,
    target: Indices,
    arrival: Indices,
    departure: Indices,
    drawn: Indices,
    walks: Indices,
) -> None:
    """Each row gets the arcs of one path, with `NONE` between those before and after the drawn."""
    for row in range(len(drawn)):
        arc, before = drawn[row], 0
        while arrival[origin[arc]] != NONE:
            arc, before = arrival[origin[arc]], before + 1
        arc = drawn[row]
        for place in range(before, -1, -1):
            walks[row, place], arc = arc, arrival[origin[arc]]
        arc, place = departure[target[drawn[row]]], before + 1
        while arc != NONE:
            walks[row, place], arc, place = arc, departure[target[arc]], place + 1


def _optimise(pools: list[list[_Pool]], reference_length: int, start: Scores) -> Scores:
    features, counts = (
        np.concatenate([pool[column] for own in pools for pool in own], dtype=float)
        for column in (0, 1)
    )
    sizes = np.array([sum(len(pool.counts) for pool in own) for own in pools])
    firsts = np.cumsum(sizes) - sizes

    def loss(weights: Scores) -> tuple[float, Scores]:
        scores = features @ weights * _SHARPNESS
        shares = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        shares /= np.repeat(np.add.reduceat(shares, firsts), sizes)
        expected = shares @ counts + 1
        signs = np.repeat([1, -1], _ORDERS) / _ORDERS
        shortfall = max(reference_length / expected[_ORDERS] - 1, 0)
        slope = signs / expected
        slope[_ORDERS] += (shortfall > 0) * reference_length / expected[_ORDERS] ** 2
        gains = counts @ slope
        gains -= np.repeat(np.add.reduceat(shares * gains, firsts), sizes)
        moved = weights - start
        return (
            shortfall - signs @ np.log(expected) + _CAUTION * moved @ moved,
            2 * _CAUTION * moved - _SHARPNESS * (shares * gains) @ features,
        )

    # The language model's weight is the unit of the others, and of the beam's margin.
    bounds = [(start[0], start[0]), (None, 0), *[(None, None)] * (len(start) - 2)]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
