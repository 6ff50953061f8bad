"""The matcher against brute force over all paths of small random graphs."""

import math
import random

import pytest
from rapidfuzz.distance import Levenshtein

from tprlab.engines.graphs.graph import Graph
from tprlab.engines.graphs.knowledge import Knowledge
from tprlab.engines.graphs.lattice import lattice_of
from tprlab.engines.graphs.likeness import Likeness
from tprlab.engines.graphs.matching import EDIT, edits
from tprlab.engines.graphs.predictor import GraphPredictor
from tprlab.engines.graphs.refinements import BASELINE, Refinements
from tprlab.engines.graphs.typed import Matcher, typed_tokens

WORDS = ["a", "b", "c", "d", "e"]


def random_graph(chance):
    """With dead ends, several ends, and phrases that recur."""
    states = chance.randint(2, 7)
    phrases = [tuple(chance.choices(WORDS, k=chance.randint(1, 3))) for _ in range(6)]
    ends = [(0, states - 1), *(sorted(chance.sample(range(states), 2)) for _ in range(12))]
    steps = [(*pair, -chance.uniform(0, 50), chance.choice(phrases)) for pair in ends]
    closing = [
        -chance.uniform(0, 50) if chance.random() < 0.2 else -math.inf for _ in range(states)
    ]
    return steps, [-math.inf, *closing[1:-1], 0.0]


def all_paths(steps, closing, state=0):
    if closing[state] > -math.inf:
        yield (), closing[state]
    for origin, target, score, words in steps:
        if origin == state:
            for rest, more in all_paths(steps, closing, target):
                yield words + rest, score + more


@pytest.mark.parametrize("seed", range(4))
def test_the_suggestion_is_that_of_least_edit_distance_and_then_best_score(seed):
    chance = random.Random(seed)
    for _ in range(60):
        steps, closing = random_graph(chance)
        paths = list(all_paths(steps, closing))
        predictor = GraphPredictor(lattice_of(steps, closing), BASELINE, Knowledge())
        matcher = Matcher(predictor.graph, Likeness(predictor.graph.vocabulary, BASELINE))
        typed = []
        for _ in range(12):
            # Words are added and taken back, so that kept rows are used and dropped.
            typed = typed[: -chance.choice([1, 6])] if chance.random() < 0.25 else typed
            typed = [*typed, chance.choice([*WORDS, "x"])]
            matches = [
                (Levenshtein.distance(typed, words[:cut]), -score, " ".join(words[cut:]))
                for words, score in paths
                for cut in range(len(words) + 1)
            ]
            distance, cost, _ = min(matches)
            right = {rest for *rank, rest in matches if rank == pytest.approx([distance, cost])}

            prefix = " ".join(typed) + " "
            assert "".join(each.text for each in predictor.suggest(prefix)) in right
            row = matcher.match(typed_tokens(prefix)).row
            wholes = row.value + predictor.graph.paths.rest
            assert edits(wholes.max()) == distance
            assert wholes.max() + distance * EDIT == pytest.approx(-cost, abs=1e-3)
            counts = row.counts(wholes.argmax())
            assert counts.mismatches + counts.insertions + counts.deletions == distance
            assert counts.steps - counts.deletions == len(typed) - counts.insertions


def test_pruning_keeps_the_paths_within_the_threshold_and_only_their_arcs():
    chance = random.Random(0)
    for _ in range(100):
        steps, closing = random_graph(chance)
        steps = [(*step[:3], (f"w{number}",)) for number, step in enumerate(steps)]
        paths = list(all_paths(steps, closing))
        best = max(score for _, score in paths)
        graph = Graph(lattice_of(steps, closing), 20)
        near = {word for words, score in paths if score >= best - 20 for word in words}
        assert {graph.vocabulary[word] for word in graph.word} == near
        assert set(graph.vocabulary) == {word for words, _ in paths for word in words}


def test_a_huge_graph_is_cut_to_size_and_a_huge_prefix_is_answered(monkeypatch):
    monkeypatch.setattr("tprlab.engines.graphs.graph.MOST_ARCS", 50)
    monkeypatch.setattr("tprlab.engines.graphs.typed.MOST_WORK", 500)
    steps = [(at, at + 1, -rank, (f"w{at}x{rank}",)) for at in range(10) for rank in range(20)]
    lattice = lattice_of(steps, [-math.inf] * 10 + [0])
    predictor = GraphPredictor(lattice, Refinements(stems=False), Knowledge())
    assert len(predictor.graph.word) == 50
    assert predictor.suggest("? " * 4_000 + "w7x0 ")[0].text == "w8x0 w9x0"
