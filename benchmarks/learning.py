"""What learning from each confirmed segment gains in word prediction accuracy, and what it costs.

One translator works through NTREX in order. The settings of the method were chosen on the first
half of the English-French documents; the second half, and all of English-German, are held out.
"""

import time

import numpy as np

from benchmarks.news import load_engine, parser, read_pairs, words_predicted

REFERENCES = {"fr": "fra", "de": "deu"}


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--target", choices=REFERENCES, default="fr")
    options.add_argument("--sentences", type=int, help="stop after so many")
    arguments = options.parse_args()
    pairs = read_pairs(arguments.data, REFERENCES[arguments.target])[: arguments.sentences]
    fixed = load_engine(arguments.target)
    learner = fixed.fork()
    without, with_learning, costs = [], [], []
    for _, source, target in pairs:
        without.append(words_predicted(fixed.open(source), target))
        with_learning.append(words_predicted(learner.open(source), target))
        start = time.perf_counter()
        learner.learn(source, target)
        costs.append(1000 * (time.perf_counter() - start))

    documents = [pair.document for pair in pairs]
    middle = documents.index(documents[len(pairs) // 2])
    parts = {"first half": slice(middle), "second half": slice(middle, None), "all": slice(None)}
    print(f"{'WPA':<14}{'words':>8}{'fixed':>9}{'learning':>10}{'gain':>8}")
    for name, part in parts.items():
        before, after = (
            [word for words in run[part] for word in words] for run in (without, with_learning)
        )
        low, high = 100 * np.mean(before), 100 * np.mean(after)
        print(f"{name:<14}{len(before):>8}{low:>9.2f}{high:>10.2f}{high - low:>+8.2f}")
    median, p95 = np.percentile(costs, [50, 95])
    print(f"Learning a segment: median {median:.0f} ms, p95 {p95:.0f} ms, most {max(costs):.0f} ms")


if __name__ == "__main__":
    main()
