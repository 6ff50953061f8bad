"""Designs made in memory, and their balance counted apart from the product's own count."""

from collections import Counter
from itertools import pairwise, permutations, product
from pathlib import Path

from tprlab.study.design import Design
from tprlab.study.protocol.coherence import settle_references
from tprlab.study.protocol.model import Protocol
from tprlab.texts.segments import Segment


def make_design(conditions=2, documents=2, length=2, **settings):
    """Conditions c0, c1, ... from scratch, and documents d0, d1, ... of one length."""
    names = [f"d{n}" for n in range(documents)]
    protocol = Protocol.model_validate(
        {
            "title": "A test",
            "source": "en",
            "target": "fr",
            "conditions": {f"c{n}": {"preset": "scratch"} for n in range(conditions)},
            "documents": dict.fromkeys(names, "unread.txt"),
        }
        | settings
    )
    settle_references(protocol, Path())
    texts = {name: [Segment(f"{name} {n}", ("ref",)) for n in range(length)] for name in names}
    return Design(protocol=protocol, written="", documents=dict.fromkeys(protocol.targets, texts))


def spread(counts, cells):
    values = [counts[cell] for cell in cells]
    return max(values, default=0) - min(values, default=0)


def imbalances(paths, conditions):
    """The largest difference between two counts, by text, by position and by carry-over."""
    names = [f"c{n}" for n in range(conditions)]
    texts = Counter((task.condition, (task.document, task.first)) for p in paths for task in p)
    positions = Counter((task.condition, n) for path in paths for n, task in enumerate(path))
    follows = Counter((a.condition, b.condition) for path in paths for a, b in pairwise(path))
    return (
        spread(texts, product(names, {text for _, text in texts})),
        spread(positions, product(names, {position for _, position in positions})),
        spread(follows, permutations(names, 2)),
    )
