"""From a parallel corpus to a phrase-based system."""

from collections.abc import Sequence

import numpy as np

from ...texts.progress import Progress, silent
from ..graphs.rank_training import examples, learn_ranking
from ..graphs.ranking import FEATURES, TABLE_FEATURES
from .alignment import train_alignment
from .corpus import indexed, side_of
from .decoder import WEIGHTS
from .engine import Settings, predictor_for
from .language_model import train_language_model
from .lessons import Lessons
from .model import Model, Weights
from .tuning import held_out, normalised, tune
from .vocabulary import Numbering, Vocabulary, plain, source_tokens, written_corpus

Pair = tuple[str, str]

_MOST_RANKED = 300


def train(
    pairs: Sequence[Pair],
    *,
    entries: Sequence[Pair] = (),
    tuned: bool = True,
    progress: Progress = silent,
) -> Model:
    """A dictionary's `entries` teach translations, but not the language model.

    The weights are tuned on part of the corpus, by a system that has not seen that part.
    """
    progress("Reading words", 0, 2)
    sources, targets = zip(*pairs, *entries, strict=True)
    written, names = written_corpus(targets)
    vocabulary = Vocabulary(Numbering(), Numbering(), Numbering(), names)
    target = side_of([[*map(vocabulary.target.__getitem__, tokens)] for tokens in written])
    del written
    progress("Reading words", 1, 2)
    source = side_of([[*map(vocabulary.source.__getitem__, source_tokens(s))] for s in sources])
    plain_of = np.array([vocabulary.plain[plain(t)] for t in vocabulary.target.tokens], np.int32)
    twins = np.array(vocabulary.plain.known(vocabulary.source.tokens), np.int32)
    progress("Reading words", 2, 2)
    lexicon = train_alignment(
        source, target._replace(tokens=plain_of[target.tokens]), twins, progress
    )

    def model_without(left_out: Sequence[int], weights: Weights) -> Model:
        used = np.ones(len(sources), bool)
        used[list(left_out)] = False
        text = target.only(used & (np.arange(len(used)) < len(pairs))).tokens
        language = train_language_model(text, len(vocabulary.target))
        corpus = indexed(source.only(used), target.only(used))
        return Model(vocabulary, lexicon, corpus, language, weights)

    weights = Weights(normalised(np.array([*WEIGHTS.values()])), *np.zeros((2, len(FEATURES))))
    left_out, unseen = held_out(pairs)
    if tuned and unseen:
        weights = _tuned(model_without(left_out, weights), unseen, progress)
    return model_without([], weights)


def _tuned(model: Model, unseen: Sequence[Pair], progress: Progress) -> Weights:
    decoder = tune(model, unseen, progress)
    lessons = Lessons.none(model._replace(weights=model.weights._replace(decoder=decoder)))
    pairs, seen = unseen[:: -(-len(unseen) // _MOST_RANKED)], []
    for done, (source, target) in enumerate(pairs, 1):
        seen += examples(predictor_for(source, lessons, Settings()), target)
        progress("Learning to rank matches", done, len(pairs))
    return Weights(decoder, learn_ranking(seen, TABLE_FEATURES), learn_ranking(seen, FEATURES))
