"""Learning a corrector from triples of source, MT and post-edit."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...texts.progress import Progress, silent
from ..perceptron_training import fit
from .corrector import Corrector
from .edits import Repertoire, recurring_edits
from .evidence import ROWS, features, is_promising, lessons
from .habits import habits_in
from .outcomes import BETTER, HELPFUL, OUTCOMES, outcomes_of
from .precedents import Precedents
from .sites import Sites
from .tally import Tally
from .tokens import tokens_of

HIDDEN_UNITS = 32
FOLDS = 10
_BLOCKS = 200
_FEWEST_STEPS = 100_000
_MARGINS = 0.05, 0.4


class Triple(NamedTuple):
    source: str
    mt: str
    post_edit: str


def folds_of(triples: Sequence[Triple]) -> list[int]:
    """Each triple's fold. Versions of one source share a fold, and so do most neighbours."""
    order = {source: n for n, source in enumerate(dict.fromkeys(t.source for t in triples))}
    block = max(1, len(order) // _BLOCKS)
    return [order[triple.source] // block % FOLDS for triple in triples]


def train(
    triples: Sequence[Triple], progress: Progress = silent, folds: Sequence[int] = ()
) -> Corrector:
    """Give each triple's fold if each fold's MT is from an engine trained on the others.

    Otherwise the network would learn to trust post-edits for being news to the engine, which
    none is to the engine that was trained on them all.
    """
    tokens = [tuple(map(tokens_of, triple)) for triple in triples]
    repertoire = Repertoire(recurring_edits([(mt, post_edit) for _, mt, post_edit in tokens]))
    precedents = Precedents([(source, post_edit) for source, _, post_edit in tokens])
    folds = folds or folds_of(triples)
    parts = []
    for fold in sorted(set(folds)):
        own = (each for each, number in zip(tokens, folds, strict=True) if number == fold)
        sources, mts, post_edits = zip(*own, strict=True)
        sites = Sites(repertoire, precedents.only(np.not_equal(folds, fold)), sources, mts)
        outcomes = outcomes_of(sites.candidates, mts, post_edits)
        parts.append((sites, outcomes, Tally.of(lessons(sites, post_edits, outcomes == BETTER))))
        progress("Trying the edits", len(parts), len(set(folds)))

    # A new text was not counted, so neither may a fold be in the counts that describe it.
    counts = Tally.sum([tally for _, _, tally in parts])
    rows, classes = [], []
    for done, (sites, outcomes, tally) in enumerate(parts, start=1):
        others = counts.without(tally).repeated()
        promising = is_promising(sites, others)
        rows.append(features(sites.only(promising), others))
        classes.append(outcomes[promising])
        progress("Weighing the evidence", done, len(parts))
    cases = sum(map(len, classes))
    network = fit(
        np.concatenate(rows),
        np.concatenate(classes),
        shape=(ROWS, HIDDEN_UNITS, len(OUTCOMES)),
        rounds=min(60, 3 + _FEWEST_STEPS // (cases + 1)),
        rate=0.003,
        # Few cases would be learned by heart, whims and all.
        dropout=float(np.interp(cases, (0, _FEWEST_STEPS), (0.7, 0.1))),
        progress=partial(progress, "Training the network"),
    )
    # The chances are only as exact as the number of helpful edits allows.
    helpful = np.isin(np.concatenate(classes), HELPFUL).sum()
    margin = float(np.clip(4 / np.sqrt(helpful + 1), *_MARGINS))
    habits = habits_in(part[:2] for part in parts if cases < _FEWEST_STEPS)
    return Corrector(repertoire, precedents, counts.repeated(), network, margin, habits)
