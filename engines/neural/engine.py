"""The neural engine."""

import json
from functools import partial

from ...texts.progress import Progress
from ..interface import Engine, EngineError
from ..limits import check_source
from .architecture import Architecture
from .cache import converted
from .catalogue import Choice
from .decoding import Decoding
from .drafts import Drafts
from .network import Network
from .predictor import NeuralPredictor
from .source import read_source
from .tokenizer import Tokenizer, read_tokenizer

_METHOD = 1
"""Raise this with any change that can alter a suggestion."""


class NeuralEngine(Engine):
    def __init__(self, identity: str, network: Network, tokenizer: Tokenizer) -> None:
        self.identity = identity
        self._network = network
        self._tokenizer = tokenizer

    def open(self, source: str) -> NeuralPredictor:
        check_source(source)
        decode = partial(Decoding, self._network, self._tokenizer)
        sentences = read_source(source, self._tokenizer.source)
        return NeuralPredictor(sentences, self._tokenizer, decode, Drafts())


def load_neural(choice: Choice, threads: int, progress: Progress) -> NeuralEngine:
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
    return NeuralEngine(identity, Network(folder, Architecture.of(config), threads), tokenizer)
