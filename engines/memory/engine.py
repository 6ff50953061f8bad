"""A translation memory as an engine."""

from collections.abc import Sequence

from ..graphs.translations import predict_from
from ..interface import Engine, Match, Predictor
from ..limits import check_source
from .matching import Units


class MemoryEngine(Engine):
    has_matches = True

    def __init__(self, identity: str, units: Units, *, threshold: int, count: int) -> None:
        self.identity = identity
        self._units, self._threshold, self._count = units, threshold, count

    def open(self, source: str) -> Predictor:
        return predict_from([(each.target, each.score) for each in self._matches(source)])

    def translate(self, source: str) -> str:
        best = self.match(source)
        return best.target if best else ""

    def look_up(self, texts: Sequence[str]) -> list[list[str]]:
        return [[each.target for each in self._matches(text)] for text in texts]

    def match(self, source: str) -> Match | None:
        return next(iter(self._matches(source)), None)

    def prepare(self, source: str) -> None:
        predict_from([("1 2", 0.0)]).suggest("2 ")  # Its code is loaded at its first call.

    def _matches(self, source: str) -> list[Match]:
        check_source(source)
        return self._units.matches(source, threshold=self._threshold, count=self._count)
