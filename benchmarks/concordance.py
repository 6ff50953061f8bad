"""How long a concordance search takes in a corpus, from the query to the JSON that is sent.

python -m benchmarks.concordance ../shared/data/libreoffice-help

The queries are phrases of one to four words from dev.tsv, in both languages, and the corpus's
commonest words, which have the most hits.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from tprlab.engines.lookup.concordance import Concordancer
from tprlab.engines.pairs import read_pairs

LIMIT_MS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with train.tsv and dev.tsv, English to Spanish")
    parser.add_argument("--queries", type=int, default=2_000)
    options = parser.parse_args()

    start = time.perf_counter()
    pairs = read_pairs(options.folder / "train.tsv", "en", "es")
    concordancer = Concordancer(pairs, "en", "es")
    print(f"{len(pairs):,} pairs read and indexed in {time.perf_counter() - start:.1f} s")

    chance, unseen = random.Random(1), read_pairs(options.folder / "dev.tsv", "en", "es")
    phrases = []
    for _ in range(options.queries):
        words = chance.choice(chance.choice(unseen)).split()
        first = chance.randrange(len(words))
        phrases.append(" ".join(words[first : first + chance.randint(1, 4)]))
    commonest = Counter(word for pair in pairs for text in pair for word in text.lower().split())

    worst = 0.0
    for name, queries in (
        ("phrases", phrases),
        ("commonest words", dict(commonest.most_common(100))),
    ):
        times, found = [], 0
        for query in queries:
            start = time.perf_counter()
            to_json(answer := concordancer.search(query))
            times.append((time.perf_counter() - start) * 1000)
            found += answer.sentences > 0
        median, p95, most = np.percentile(times, [50, 95, 100])
        print(
            f"{len(times):,} {name}, {found:,} found: median {median:.1f} ms, "
            f"p95 {p95:.1f} ms, slowest {most:.1f} ms"
        )
        worst = max(worst, most)
    print(f"Every search within {LIMIT_MS} ms: {'yes' if worst <= LIMIT_MS else 'no'}")


if __name__ == "__main__":
    main()
