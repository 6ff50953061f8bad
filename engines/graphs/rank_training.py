"""Learning which match to go on from, from what translators wrote (Tsoukala 2014, 3.2)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ...texts.words import word_spans
from .lattice import Scores
from .predictor import GraphPredictor
from .ranking import FEATURES
from .tokens import bare, bare_tokens


class Example(NamedTuple):
    features: Scores
    right: int
    """The row of the match that leads to the word that was written next."""


def examples(predictor: GraphPredictor, target: str) -> Iterator[Example]:
    for start, end in word_spans(target)[1:]:
        found = predictor.candidates(target[:start])
        words = [bare(word).lower() for word in found.words]
        if (due := bare_tokens(target[start:end].lower())[:1]) and due[0] in words:
            yield Example(found.features(), words.index(due[0]))


def learn_ranking(seen: Sequence[Example], used: Sequence[str]) -> Scores:
    """Weights under which the right match is likeliest among its rivals. 0 if nothing was seen."""
    weights = np.zeros(len(FEATURES))
    if not seen:
        return weights
    columns = [FEATURES.index(name) for name in used]
    rows = np.concatenate([features[:, columns] - features[0, columns] for features, _ in seen])
    sizes = np.array([len(features) for features, _ in seen])
    starts = np.cumsum(sizes) - sizes
    right = np.asarray(starts + [row for _, row in seen], np.int64)
    scale = rows.std(axis=0) + 1e-9
    rows /= scale

    def loss(trial: Scores) -> tuple[float, Scores]:
        scores = rows @ trial
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        shares = np.exp(scores)
        totals = np.add.reduceat(shares, starts)
        shares /= np.repeat(totals, sizes)
        shares[right] -= 1
        return np.log(totals).sum() - scores[right].sum() + trial @ trial / 2, shares @ rows + trial

    weights[columns] = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x / scale
    return weights
