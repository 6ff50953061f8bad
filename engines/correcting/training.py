"""Learning a corrector from triples of source, MT and post-edit."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...texts.progress import Progress, silent
from ..perceptron_training import fit
from .corrector import Corrector
from .edits import Repertoire, recurring_edits
from .evidence import ROWS, Evidence
from .outcomes import BETTER, outcomes_of
from .tally import Tally
from .tokens import tokens_of

HIDDEN_UNITS = 32
FOLDS = 10
_BLOCKS = 200
_FEWEST_STEPS = 100_000


class Triple(NamedTuple):
    source: str
    mt: str
    post_edit: str


def folds_of(triples: Sequence[Triple]) -> list[int]:
    """Each triple's fold. Versions of one source share a fold, and so do most neighbours."""
    order = {source: n for n, source in enumerate(dict.fromkeys(t.source for t in triples))}
    block = max(1, len(order) // _BLOCKS)
    return [order[triple.source] // block % FOLDS for triple in triples]


def train(triples: Sequence[Triple], progress: Progress = silent) -> Corrector:
    tokens = [tuple(map(tokens_of, triple)) for triple in triples]
    repertoire = Repertoire(recurring_edits([(mt, post_edit) for _, mt, post_edit in tokens]))
    folds = folds_of(triples)
    parts = []
    for fold in sorted(set(folds)):
        progress("Trying the edits", fold, FOLDS)
        own = (each for each, number in zip(tokens, folds, strict=True) if number == fold)
        sources, mts, post_edits = zip(*own, strict=True)
        evidence = Evidence(repertoire, sources, mts)
        outcomes = outcomes_of(repertoire, evidence.places, mts, post_edits)
        parts.append(
            (evidence, outcomes, Tally.of(evidence.lessons(post_edits, outcomes == BETTER)))
        )
    progress("Trying the edits", FOLDS, FOLDS)

    # A new text was not counted, so neither may a fold be in the counts that describe it.
    counts = Tally.sum([tally for _, _, tally in parts])
    features, classes = [], []
    for done, (evidence, outcomes, tally) in enumerate(parts, start=1):
        others = counts.without(tally).repeated()
        known = evidence.has_helped(others)
        features.append(evidence.features(others)[known])
        classes.append(outcomes[known])
        progress("Weighing the evidence", done, len(parts))
    cases = sum(map(len, classes))
    network = fit(
        np.concatenate(features),
        np.concatenate(classes),
        shape=(ROWS, HIDDEN_UNITS, 3),
        rounds=min(30, 2 + _FEWEST_STEPS // (cases + 1)),
        rate=0.002,
        dropout=0.1,
        progress=partial(progress, "Training the network"),
    )
    return Corrector(repertoire, counts.repeated(), network)
