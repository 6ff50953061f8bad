"""Each part of the system against a slow, plain version written from its definition."""

import math
import random
from collections import Counter, defaultdict
from itertools import permutations, product

import numpy as np
import pytest

from tests.engines.phrases import toy
from tprlab.engines.graphs.lattice import best_paths
from tprlab.engines.phrases import hmm
from tprlab.engines.phrases.corpus import LONGEST, indexed, side_of
from tprlab.engines.phrases.decoder import Beam, decode
from tprlab.engines.phrases.extraction import extract, target_counts
from tprlab.engines.phrases.language_model import (
    MIXED_START,
    ORDER,
    Mixture,
    read,
    train_language_model,
)
from tprlab.engines.phrases.lessons import Lessons
from tprlab.engines.phrases.options import options_for
from tprlab.engines.phrases.training import train


def kneser_ney(segments, size):
    raw = Counter()
    for segment in segments:
        padded = ("<s>", *segment, 0)
        for end in range(2, len(padded) + 1):
            raw.update(padded[start:end] for start in range(max(end - ORDER, 0), end))
    before = Counter(gram[1:] for gram in raw)
    counts = {g: raw[g] if len(g) == ORDER or g[0] == "<s>" else before[g] for g in raw}

    def discount(gram):
        n = Counter(count for other, count in counts.items() if len(other) == len(gram))
        n, c = {k: n[k] + 1 for k in range(1, 5)}, min(counts[gram], 3)
        y = n[1] / (n[1] + 2 * n[2])
        return max(c - (c + 1) * y * n[c + 1] / n[c], y)

    def chance(gram):
        lower = chance(gram[1:]) if len(gram) > 1 else 1 / size
        family = [other for other in counts if other[:-1] == gram[:-1]]
        if not family:
            return lower
        own = counts[gram] - discount(gram) if gram in counts else 0
        return (own + sum(map(discount, family)) * lower) / sum(counts[g] for g in family)

    return chance


def test_the_language_model_is_kneser_neys_and_sums_to_one():
    chance = random.Random(0)
    segments = [
        chance.choices(range(1, 5), [5, 3, 1, 1], k=chance.randint(1, 7)) for _ in range(40)
    ]
    model = train_language_model(side_of(segments).tokens, 6)
    expected = kneser_ney(segments, 6)
    for _ in range(15):
        history = chance.choices(range(1, 6), k=chance.randint(0, 5))
        words = np.array([*history, *range(6)], np.int32)
        mixture = Mixture(model, model, 0.3)
        state = read(mixture, MIXED_START, words, 0, len(history))[1]
        places = range(len(history), len(words))
        found = [math.exp(read(mixture, state, words, at, at + 1)[0]) for at in places]
        grams = [("<s>", *history, word)[-ORDER:] for word in range(6)]
        assert found == pytest.approx([expected(gram) for gram in grams], rel=1e-5)
        assert sum(found) == pytest.approx(1)


def test_the_hmms_beliefs_are_those_of_summing_over_every_alignment():
    chance, places, words = np.random.default_rng(0), 7, 3
    emits, alone, jumps = (
        chance.random(shape, np.float32) for shape in ((words, places), words, hmm.JUMPS)
    )
    expected, whole = np.zeros((words, places)), 0
    for alignment in product([None, *range(places)], repeat=words):
        weight, at = 1.0, -1
        for word, place in enumerate(alignment):
            if place is None:
                weight *= hmm.UNALIGNED * alone[word]
                continue
            near = jumps[place - at + hmm.REACH] if abs(place - at) <= hmm.REACH else 0
            weight *= (1 - hmm.UNALIGNED) * (near + jumps[-1] / places) * emits[word, place]
            at = place
        whole += weight
        for word, place in enumerate(alignment):
            if place is not None:
                expected[word, place] += weight
    beliefs = np.empty_like(emits)
    hmm._hmm(emits, alone, jumps, beliefs, np.zeros_like(jumps))
    assert beliefs == pytest.approx(expected / whole, rel=1e-4)


def test_extraction_finds_every_phrase_pair_that_the_links_allow():
    chance = random.Random(1)
    texts = [[chance.choices([1, 2, 3], k=chance.randint(1, 9)) for _ in range(60)] for _ in "st"]
    sides, expected = [side_of(text) for text in texts], defaultdict(Counter)
    for pair, (source, target) in enumerate(zip(*texts, strict=True)):
        links = {(chance.randrange(len(source)), chance.randrange(len(target))) for _ in range(4)}
        for way, side in enumerate(sides):
            for place in {link[way] for link in links}:
                others = [link[1 - way] for link in links if link[way] == place]
                side.links[side.starts[pair] + place] = min(others), max(others)
        for a, b, c, d in product(*[range(len(source))] * 2, *[range(len(target))] * 2):
            inside = [t for s, t in links if a <= s <= b]
            if not inside or any((a <= s <= b) != (c <= t <= d) for s, t in links):
                continue
            if max(b - a, d - c) < LONGEST and max(min(inside) - c, d - max(inside)) <= 2:
                expected[tuple(source[a : b + 1])][tuple(target[c : d + 1])] += 1

    corpus, wanted = indexed(*sides), [1, 2, 2, 3, 1, 0, 1]
    found = extract(corpus, np.array(wanted, np.int32), 1_000).found
    rows = [tuple(filter(None, row)) for row in found.words.tolist()]
    for start, more in product(range(len(wanted)), range(LONGEST)):
        own = Counter(
            r for r, s in zip(rows, found.span, strict=True) if s == start * LONGEST + more
        )
        fits = start + more < len(wanted)
        assert own == (expected[tuple(wanted[start : start + more + 1])] if fits else {})
    seen = Counter(tuple(t[a:b]) for t in texts[1] for b in range(len(t) + 1) for a in range(b))
    assert target_counts(corpus, found.words).tolist() == [seen[row] for row in rows]


def test_the_decoder_finds_the_best_of_all_orders_and_options():
    model = train(toy.pairs(60), tuned=False)
    lessons, weights = Lessons.none(model), model.weights.decoder.copy()
    weights[3] = 0  # How a phrase is left is judged from the best arc into a state only.
    options = options_for("old cow sees", lessons, {})
    spans = [(span // LONGEST, span // LONGEST + span % LONGEST + 1) for span in options.span]

    def score(chosen):
        words = [word for option in chosen for word in options.words[option] if word]
        numbers = np.array([*options.numbers[words], 0], np.int32)
        total = weights[0] * read(lessons.language, MIXED_START, numbers, 0, len(numbers))[0]
        at = 0
        for option in chosen:
            start, end = spans[option]
            turn = 0 if start == at else 1 if start < at else 2
            total += weights[1] * abs(start - at) + weights[2] * options.turns[option, 0, turn]
            total += options.features[option] @ weights[4:]
            at = end
        return total

    whole = [
        chosen
        for count in (1, 2, 3)
        for chosen in permutations(range(len(spans)), count)
        if sorted(at for option in chosen for at in range(*spans[option])) == [0, 1, 2]
    ]
    lattice = decode(options, lessons.language, weights, Beam(100, 1e3)).lattice
    assert len(whole) > 6
    assert best_paths(lattice.arcs).rest[0] == pytest.approx(max(map(score, whole)))
