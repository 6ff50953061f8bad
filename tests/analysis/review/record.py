"""Records what the package `krippendorff` makes of the tests' ratings.

It is under the GPL, and so no dependency. Install it, and run from the repository's root:
python -m tests.analysis.review.record
"""

import json
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("alphas.json")
LEVELS = ("nominal", "ordinal", "interval")
SHAPES = [(2, 30, 0), (3, 12, 0.3), (4, 200, 0.5), (9, 60, 0.7), (5, 40, 0.1)]
"""Reviewers, units, and the share of values that are missing."""


def ratings(case):
    """Reviewers by units. The last case has many values, unevenly spaced."""
    reviewers, units, missing = SHAPES[case]
    chance = np.random.RandomState(case)
    values = chance.normal(3, 1, units) + chance.normal(0, 0.8, (reviewers, units))
    values = np.exp(values).round(1) if case == len(SHAPES) - 1 else values.round().clip(1, 5)
    return np.where(chance.random_sample(values.shape) < missing, np.nan, values)


if __name__ == "__main__":
    import krippendorff

    alphas = {
        level: [
            krippendorff.alpha(ratings(case), level_of_measurement=level)
            for case in range(len(SHAPES))
        ]
        for level in LEVELS
    }
    RECORDED.write_text(json.dumps(alphas, indent=1) + "\n")
