"""Latency, accuracy, repeatability and memory of the neural engine, beside its peers.

Needs the `bench` extra. Every sentence is new to the engine, and the time to open and encode it
is counted in its first suggestion.
"""

import random
import subprocess
import sys
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
import psutil

from benchmarks.neural_peers import CTranslate2, Float32
from benchmarks.news import (
    Pair,
    keystrokes,
    load_engine,
    parser,
    read_pairs,
    word_prefixes,
    words_predicted,
)
from tprlab.engines import Suggestion

AHEAD = 3


def timed(call: Callable[[], list], times: list[float]) -> list:
    start = time.perf_counter()
    result = call()
    times.append(1000 * (time.perf_counter() - start))
    return result


def row(name: str, times: list[float]) -> None:
    median, p95 = np.percentile(times, [50, 95])
    print(f"{name:<44}{len(times):>7}{median:>9.2f}{p95:>9.2f}{np.mean(times):>9.2f}")


def latency(pairs: list[Pair]) -> None:
    """The two take turns by sentence, so that both meet the same load on the machine."""
    engine, peer = load_engine(), CTranslate2()
    ours, theirs, first = [], [], []
    for _, source, target in pairs:
        prefixes = [prefix for prefix, _ in word_prefixes(target)]
        start = time.perf_counter()
        predictor = engine.open(source)
        opening = 1000 * (time.perf_counter() - start)
        answers = [timed(partial(predictor.suggest, text, words=AHEAD), ours) for text in prefixes]
        ours[-len(prefixes)] += opening
        first.append(ours[-len(prefixes)])
        for prefix, answer in zip(prefixes, answers, strict=True):
            # It cannot count words, so it is told how many tokens show that ours have ended.
            length = 1 + sum(len(peer.tokens(suggestion.text)) for suggestion in answer)
            timed(partial(peer.suggest, source, prefix, length), theirs)
    print(
        f"{'Three words ahead, one thread (ms)':<44}{'calls':>7}{'median':>9}{'p95':>9}{'mean':>9}"
    )
    row("CTranslate2 int8, after each word", theirs)
    row("tprlab, after each word", ours)
    row("  of which opening and first suggestion", first)
    median, p95 = np.percentile(theirs, [50, 95]) / np.percentile(ours, [50, 95])
    mean = np.mean(theirs) / np.mean(ours)
    print(f"{'  times as fast':<51}{median:>9.1f}{p95:>9.1f}{mean:>9.1f}")


def typing(pairs: list[Pair]) -> None:
    requests = {
        "tprlab, after each key, with typos": {"words": AHEAD},
        "  with confidence and alignment": {"words": AHEAD, "details": True},
        "  four alternatives": {"words": AHEAD, "count": 4},
        "  whole continuation": {},
    }
    for index, (name, request) in enumerate(requests.items()):
        engine, times = load_engine(), []
        for _, source, target in pairs[: None if index == 0 else len(pairs) // 8 + 1]:
            predictor = engine.open(source)
            for prefix in keystrokes(target, random.Random(source)):
                timed(partial(predictor.suggest, prefix, **request), times)
        row(name, times)


def accuracy(pairs: list[Pair]) -> None:
    engine, peer = load_engine(), Float32()
    ours, theirs = [], []
    for _, source, target in pairs:
        ours += words_predicted(engine.open(source), target)
        theirs += peer.words_predicted(source, target)
    print(
        f"\nWPA on {len(ours)} words: tprlab {100 * np.mean(ours):.2f}, "
        f"transformers float32 {100 * np.mean(theirs):.2f}"
    )


def repeatability(pairs: list[Pair]) -> None:
    """Warm: typed in order. Cold: opened for one prefix. Busy: all sentences shuffled together."""
    chance = random.Random(0)
    answers: dict[tuple[str, str], set[tuple[Suggestion, ...]]] = defaultdict(set)
    warm, cold, busy = load_engine(), load_engine(), load_engine()
    for _, source, target in pairs:
        predictor = warm.open(source)
        for prefix in keystrokes(target, chance):
            answers[source, prefix].add(tuple(predictor.suggest(prefix, words=AHEAD, details=True)))
    predictors = {source: busy.open(source) for _, source, _ in pairs}
    for source, prefix in chance.sample(list(answers), len(answers)):
        for predictor in (cold.open(source), predictors[source]):
            answers[source, prefix].add(tuple(predictor.suggest(prefix, words=AHEAD, details=True)))
    differing = sum(len(found) > 1 for found in answers.values())
    print(f"Differing between warm, cold and busy: {differing} of {len(answers)} prefixes")


def loading() -> None:
    program = "from benchmarks.news import load_engine; load_engine().translate('Hello.')"
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True)
    print(f"From a new process to a first translation: {time.perf_counter() - start:.2f} s")


def memory(pairs: list[Pair]) -> None:
    engine, process = load_engine(), psutil.Process()
    sizes = []
    for _, source, target in pairs:
        engine.open(source).suggest(target[: len(target) // 2], words=1)
        sizes.append(process.memory_info().rss / 1e6)
    tenth = len(pairs) // 10
    print(f"Memory from segment {tenth} to {len(pairs)}: {sizes[-1] - sizes[tenth]:+.0f} MB")


def weight(pairs: list[Pair]) -> None:
    """What a worker pays for each participant."""
    engine, sizes = load_engine(), []
    tracemalloc.start()
    for _, source, target in pairs[:4]:
        predictor = engine.open(source)
        for prefix in keystrokes(target, random.Random(source)):
            predictor.suggest(prefix, words=AHEAD)
        held = tracemalloc.get_traced_memory()[0]
        del predictor
        sizes.append(held - tracemalloc.get_traced_memory()[0])
    before = tracemalloc.get_traced_memory()[0]
    for _, source, target in pairs:
        engine.learn(source, target)
    learned = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    print(
        f"A predictor after a typed sentence: {np.mean(sizes) / 1e6:.1f} MB; "
        f"a fork that has learned {len(pairs)}: {learned / 1e6:.1f} MB"
    )


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--sentences", type=int, default=40, help="how many to time")
    options.add_argument("--seed", type=int, default=0, help="chooses the sentences")
    arguments = options.parse_args()
    pairs, count = read_pairs(arguments.data), arguments.sentences
    random.Random(arguments.seed).shuffle(pairs)
    latency(pairs[:count])
    typing(pairs[:count])
    accuracy(pairs[: 5 * count])
    repeatability(pairs[: count // 10 + 1])
    loading()
    weight(pairs[:count])
    memory(pairs[: 25 * count])


if __name__ == "__main__":
    main()
