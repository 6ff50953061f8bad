"""Prediction from a few whole translations, such as a memory's matches."""

from collections.abc import Sequence

import numpy as np

from ..interface import Predictor
from .knowledge import Knowledge
from .lattice import lattice_of
from .predictor import GraphPredictor
from .refinements import Refinements
from .tokens import joined_tokens


def predict_from(translations: Sequence[tuple[str, float]]) -> Predictor:
    """Goes on with the text that is closest to what is typed and, of those, scores highest."""
    steps = [(0, 1, score, tuple(joined_tokens(text))) for text, score in translations]
    lattice = lattice_of([step for step in steps if step[3]], [-np.inf, 0.0])
    return GraphPredictor(lattice, Refinements(), Knowledge())
