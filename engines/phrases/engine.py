"""The phrase-based engine."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...texts.progress import Progress
from ..graphs.predictor import GraphPredictor
from ..graphs.refinements import Refinements
from ..graphs.tokens import bare_tokens
from ..graphs.translations import predict_from
from ..interface import Engine, Predictor
from ..limits import check_prefix, check_source
from ..lookup.interface import PhraseOptions
from .decoder import decode
from .knowledge import PhraseKnowledge
from .lessons import Lessons
from .look_up import phrase_options
from .model import Model
from .options import options_for
from .revising import PhraseReviser


@dataclass(frozen=True)
class Settings:
    refinements: Refinements = field(default_factory=Refinements)
    batch: int = 0
    """How many segments are learned at once, or 0 to learn each as it comes."""
    dictionary: Mapping[str, list[str]] = field(default_factory=dict)
    """By headword in lower case."""


class PhraseEngine(Engine):
    def __init__(self, identity: str, model: Model, settings: Settings) -> None:
        self.identity = identity
        self._settings = settings
        self._untaught = self._taught = self._in_use = Lessons.none(model)

    def open(self, source: str) -> Predictor:
        check_source(source)
        if not bare_tokens(source):
            return predict_from([])
        return predictor_for(source, self._in_use, self._settings)

    def fork(self) -> PhraseEngine:
        return copy.copy(self)

    def learn(self, source: str, target: str) -> None:
        check_source(source)
        check_prefix(target)
        batch = self._settings.batch
        self._taught = self._taught.after(source, target, self._untaught if batch else None)
        if not batch or len(self._taught) % batch == 0:
            self._in_use = self._taught

    def phrase_options(self, source: str, count: int) -> list[PhraseOptions]:
        check_source(source)
        if not bare_tokens(source):
            return []
        return phrase_options(source, self._in_use, self._settings.dictionary, count)

    def reviser(self, source: str) -> PhraseReviser:
        check_source(source)
        return PhraseReviser(source, self._in_use, self._settings.dictionary)

    def warm_up(self, progress: Progress) -> None:
        """Code is compiled or loaded at its first call, which must not be a participant's."""
        progress("Preparing the engine", 0, 1)
        learner = self.fork()
        learner.learn("1", "1")
        learner.open("1 2").suggest("1 qqq")
        progress("Preparing the engine", 1, 1)


def predictor_for(source: str, lessons: Lessons, settings: Settings) -> GraphPredictor:
    options = options_for(source, lessons, settings.dictionary)
    weights, refinements = lessons.model.weights, settings.refinements
    search = decode(options, lessons.language, weights.decoder)
    ranking = weights.ranking if refinements.ranking else None
    ranking = weights.context if refinements.context else ranking
    knowledge = PhraseKnowledge(source, ranking, lessons, options, search.option)
    return GraphPredictor(search.lattice, refinements, knowledge)
