"""How long dealing and the models of a review take, and how often those find what is not there.

python -m benchmarks.review [STUDIES]
"""

import sys
import time
from collections import defaultdict
from random import Random

import numpy as np
import pandas as pd

from tprlab.analysis.review.models import PreferenceModel, ScoreModel
from tprlab.study.review.dealing import in_order, make_cards, share_out, shuffled
from tprlab.study.review.texts import Card, Text

CONDITIONS = ["A", "B"]


def crossover(authors: int, segments: int) -> list[Text]:
    return [
        Text(f"d{d}", n, f"s{d}.{n}", CONDITIONS[(a + d) % 2], f"P{a}", "")
        for a in range(authors)
        for d in range(2)
        for n in range(segments // 2)
    ]


def deal(texts: list[Text], reviewers: list[str], seed: int, pairs: bool) -> dict[str, list[Card]]:
    chance = Random(seed)
    needs = dict.fromkeys(make_cards(texts, (), chance, pairs=pairs), 2)
    return {name: shuffled(h, chance) for name, h in share_out(needs, reviewers, chance).items()}


def judgements(hands: dict[str, list[Card]], seed: int, *, tastes: bool) -> pd.DataFrame:
    """The conditions are equal on average, but not for each author or source segment. With
    `tastes`, not for each reviewer either."""
    chance = Random(seed)
    draws: dict[object, float] = defaultdict(lambda: chance.gauss(0, 1))

    def quality(text: Text, reviewer: str) -> float:
        own = 0.4 * draws[text.author] + 0.5 * draws[text.source] + 0.4 * draws[reviewer]
        parts = [text.author, text.source, *[reviewer] * tastes]
        own += 0.2 * sum(draws[each, text.condition] for each in parts)
        return own + 0.6 * draws[text] + chance.gauss(0, 0.6)

    rows, units = [], {}
    for reviewer, hand in hands.items():
        for card in hand:
            baseline, text = in_order(card)[0], in_order(card)[-1]
            score = np.clip(round(3.5 + quality(text, reviewer)), 1, 5)
            if len(card) == 2:
                lead = quality(text, reviewer) - quality(baseline, reviewer)
                score = np.sign(lead) * (abs(lead) > 0.5)
            unit = units.setdefault(in_order(card), len(units))
            people = reviewer, text.author, baseline.author
            about = text.condition, text.document, text.source, 1 + card.index(text)
            rows.append((score, unit, *people, *about, True))
    names = "score unit reviewer participant baseline_participant condition document source shown"
    return pd.DataFrame(rows, columns=[*names.split(), "own_texts"])


def p_value(rows: pd.DataFrame, pairs: bool) -> float:
    tested = (
        PreferenceModel(rows).mean() if pairs else ScoreModel(rows, CONDITIONS).difference((1, 0))
    )
    return float(tested.found.p[0])


def main(studies: int) -> None:
    for authors, segments in ((24, 36), (60, 100)):
        texts, peers = crossover(authors, segments), [f"P{n}" for n in range(authors)]
        start = time.perf_counter()
        hands = deal(texts, peers, 1, False)
        dealt = time.perf_counter() - start
        rows, start = judgements(hands, 1, tastes=True), time.perf_counter()
        p_value(rows, False)
        print(
            f"{len(texts):,} texts by {authors} peers: a plan takes {dealt:.2f} s, "
            f"and the model {time.perf_counter() - start:.2f} s",
            flush=True,
        )
    texts = crossover(12, 24)
    for pairs, count in ((False, 3), (False, 8), (True, 3), (True, 8)):
        reviewers = [f"R{n}" for n in range(count)]
        p = np.array(
            [
                p_value(judgements(deal(texts, reviewers, n, pairs), n, tastes=count > 5), pairs)
                for n in range(studies)
            ]
        )
        print(
            f"{'Preference' if pairs else 'Rating'}, 12 authors by 24 segments, {count} reviewers: "
            f"{(p < 0.05).mean():.1%} false positives in {studies}; {np.isnan(p).sum()} untested",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
