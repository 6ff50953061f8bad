"""The neural engine."""

import copy
import json
from functools import partial

import numpy as np

from ...texts.progress import Progress
from ..interface import Engine, EngineError
from ..limits import check_prefix, check_source
from .architecture import Architecture
from .cache import converted
from .catalogue import Choice
from .decoding import Decoding
from .drafts import Habits
from .memory import EXPECTED, Lesson, Memory
from .network import Network
from .predictor import NeuralPredictor
from .revising import NeuralReviser
from .source import read_source
from .tokenizer import Tokenizer, read_tokenizer

_METHOD = 6
"""Raise this with any change that can alter a suggestion."""


class NeuralEngine(Engine):
    def __init__(self, identity: str, network: Network, tokenizer: Tokenizer) -> None:
        self.identity = identity
        self._network = network
        self._tokenizer = tokenizer
        self._habits = Habits()
        self._memory: Memory | None = None

    def open(self, source: str) -> NeuralPredictor:
        return self._open(source, self._memory)

    def reviser(self, source: str) -> NeuralReviser:
        return NeuralReviser(source, self.open(source))

    def fork(self) -> NeuralEngine:
        return copy.copy(self)

    def learn(self, source: str, target: str) -> None:
        check_prefix(target)
        states, tokens, chances = [], [], []
        for sentence, path in self._open(source, None).paths(target):
            chosen = (*path, self._tokenizer.target.end)[: sentence.longest]
            read = sentence.decoding().states(chosen[:-1])
            for position in range(len(sentence.root), len(chosen)):
                scores = sentence.scores(chosen[:position], chosen[position:-1])
                expected = np.argpartition(scores, -EXPECTED)[-EXPECTED:]
                states.append(read[position - 1].hidden)
                tokens.append([chosen[position], *expected])
                chances.append(np.exp(scores[expected]))
        if states:
            add = self._memory.extended if self._memory else Memory.of
            self._memory = add(
                np.array(states), Lesson(np.array(tokens, np.int32), np.array(chances))
            )

    def _open(self, source: str, memory: Memory | None) -> NeuralPredictor:
        check_source(source)
        decode = partial(Decoding, self._network, self._tokenizer, memory)
        sentences = read_source(source, self._tokenizer.source)
        return NeuralPredictor(sentences, self._tokenizer, decode, self._habits)


def load_neural(choice: Choice, progress: Progress) -> NeuralEngine:
    folder = converted(choice, progress)
    config = json.loads((folder / "config.json").read_bytes())
    try:
        tokenizer = read_tokenizer(folder, config, choice.source, choice.target)
    except EngineError as error:
        pair = f"{choice.source} to {choice.target}"
        raise EngineError(f"{choice.name} cannot be used for {pair}: {error}.") from error
    digest = (folder / "digest").read_text()[:16]
    identity = (
        f"neural:{choice.name} {choice.source}>{choice.target} weights:{digest} method:{_METHOD}"
    )
    engine = NeuralEngine(identity, Network(folder, Architecture.of(config)), tokenizer)
    _warm_up(engine, progress)
    return engine


def _warm_up(engine: NeuralEngine, progress: Progress) -> None:
    """Code is compiled or loaded at its first call, which must not be a participant's."""
    progress("Preparing the engine", 0, 1)
    learner = engine.fork()
    learner.learn("1", "1")
    learner.open("1").suggest("", words=1)
    progress("Preparing the engine", 1, 1)
