"""Simulated crossovers with known effects, made apart from the code that analyses them."""

import numpy as np
import pandas as pd


def crossover(
    seed: int,
    participants: int = 12,
    items: int = 36,
    *,
    conditions: str = "AB",
    documents: int | None = None,
    ratio: float = 1,
    slopes: tuple[float, float] = (0.1, 0.3),
    missing: float = 0,
) -> pd.DataFrame:
    """Everyone does every item once. Conditions and order are rotated over the documents.

    `ratio` is the true effect of each later condition against the first, in `fdur_ms` for a typical
    segment and in `kdur_ms`, which is zero 30% of the time, for the sums. `slopes` are the SDs of
    that log ratio between participants and between items.
    """
    rng = np.random.default_rng(seed)
    count = len(conditions)
    documents = documents or count
    person, item = np.divmod(np.arange(participants * items), items)
    document = item * documents // items
    condition = (person + document) % count
    task = (document + person // count) % documents + 1
    words = np.rint(rng.lognormal(2.9, 0.4, items))

    def level(codes: np.ndarray, sd: float, slope: float) -> np.ndarray:
        own = rng.normal(0, slope / np.sqrt(2), (codes.max() + 1, count))
        return rng.normal(0, sd, codes.max() + 1)[codes] + own[codes, condition]

    expected = 8 + 0.9 * np.log(words[item]) - 0.1 * np.log(task) + np.log(ratio) * (condition > 0)
    expected += level(person, 0.3, slopes[0]) + level(item, 0.25, slopes[1])
    expected += rng.normal(0, 0.1, documents)[document]
    # Some people and some items are more often left untouched, at 30% over all.
    untouched = level(person, 0.3, 0) + level(item, 0.4, 0) + rng.normal(0, 0.75**0.5, len(item))
    typed = np.exp(expected - 1 + rng.normal(0, 0.6, len(item))) * (untouched > -0.5244)
    table = pd.DataFrame(
        {
            "session": [f"P{p + 1:02}_T{t}" for p, t in zip(person, task, strict=True)],
            "participant": [f"P{each + 1:02}" for each in person],
            "condition": np.array(list(conditions))[condition],
            "document": [f"D{each + 1}" for each in document],
            "item": [f"i{each + 1}" for each in item],
            "task": task,
            "position": item - np.searchsorted(document[:items], document) + 1,
            "source_words": words[item],
            "fdur_ms": np.rint(np.exp(expected + rng.normal(0, 0.45, len(item)))),
            "kdur_ms": np.rint(typed),
        }
    )
    return table[rng.random(len(table)) >= missing].reset_index(drop=True)
