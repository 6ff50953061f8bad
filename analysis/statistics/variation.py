"""How much people, items and documents differ: what a simulated study is drawn from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...texts.errors import InputError
from .comparison import Comparison
from .estimators import ByModel
from .mixed import MixedModel
from .observations import MODEL


class Spread(NamedTuple):
    """Standard deviations of the log time."""

    level: float
    slope: float
    """Of the difference between two conditions."""


@dataclass(frozen=True)
class Variation:
    spreads: dict[str, Spread]
    """By `participant`, `item` and `document`."""
    residual: float
    source: str


DEFAULT = Variation(
    {"participant": Spread(0.17, 0.16), "item": Spread(0.43, 0.25), "document": Spread(0, 0)},
    0.59,
    "the default model of Fdur in Guerberof Arenas and Toral's CREAMT logs (4 translators, 123 "
    "paragraphs of one story, post-edited or from scratch), which say nothing of how "
    "documents differ",
)


def of_pilot(pilot: Comparison) -> Variation:
    """What the pilot cannot tell, as with one condition it cannot the slopes, is the default."""
    fitted = None
    if pilot.method == MODEL and len(pilot.rows) and pilot.crossing.noun == "segment":
        fitted = ByModel(pilot.design, pilot.rows[pilot.outcome].to_numpy(dtype=float)).model
    if fitted is None or "participant" not in pilot.design.groupings:
        raise InputError(
            "No variances can be estimated from this pilot. It needs times above zero for several "
            "segments by each of at least two participants."
        )
    spreads, borrowed = {}, []
    for name, default in DEFAULT.spreads.items():
        level, slope = _spread(fitted, name) if name in pilot.design.groupings else default
        spreads[name] = Spread(level, slope if name in pilot.design.sloped else default.slope)
        if name not in pilot.design.sloped and any(default):
            borrowed.append(f"the {name}s' {'slope' if name in pilot.design.groupings else 'SDs'}")
    people = len(pilot.crossing.participant.levels)
    source = f"the pilot's {pilot.label} ({people} {'simulated ' * bool(pilot.head['simulated'])}"
    source += f"participants, {len(pilot.rows)} segments)"
    if borrowed:
        source += f"; but {' and '.join(borrowed)}, which it cannot tell, from {DEFAULT.source}"
    return Variation(spreads, float(np.sqrt(fitted.fit.variance)), source)


def _spread(model: MixedModel, name: str) -> Spread:
    """As a level that all conditions share, and a part of its own in each."""
    covariances = dict(zip(model.frame.random, model.fit.covariances, strict=True))
    matrix = covariances[name]
    if len(matrix) == 1:
        own = covariances.get(f"{name}:condition", np.zeros((1, 1)))
        return Spread(float(np.sqrt(matrix[0, 0])), float(np.sqrt(2 * own[0, 0])))
    coding = np.eye(len(matrix))
    coding[:, 0] = 1
    by_condition = coding @ matrix @ coding.T
    shared = by_condition[np.triu_indices(len(matrix), 1)].mean()
    own = by_condition.diagonal().mean() - shared
    return Spread(*np.sqrt(np.clip([shared, 2 * own], 0, None)).tolist())
