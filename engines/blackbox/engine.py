"""The black-box engine."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ...texts.words import first_words
from ..interface import Engine, Predictor, Suggestion
from ..limits import check_prefix, check_source
from ..shelf import Shelf
from .pieces import Piece, Resource, translate_pieces
from .pool import Pool
from .ranking import Ranking


class BlackBox(Engine):
    def __init__(
        self,
        identity: str,
        resources: Sequence[Resource],
        longest: int,
        ranking: Callable[[Pool], Ranking],
        shelf: Shelf,
    ) -> None:
        self.identity = identity
        self.remote = any(resource.remote for resource in resources)
        self._resources, self._longest = resources, longest
        self._ranking, self._shelf = ranking, shelf
        self.pool = lru_cache(maxsize=64)(lambda source: Pool(source, self._pieces(source)))

    def open(self, source: str) -> Predictor:
        pool = self.pool(source)
        return _BlackBoxPredictor(pool, self._ranking(pool))

    def translate(self, source: str) -> str:
        """The first resource's that has one, since a fragment is no MT to measure anything by."""
        engines = (each for each in self._resources if isinstance(each, Engine))
        return next(filter(None, (engine.translate(source) for engine in engines)), "")

    def prepare(self, source: str) -> None:
        self._shelf.keep(source, self.pool(source).pieces)

    def _pieces(self, source: str) -> list[Piece]:
        check_source(source)
        kept = [Piece(*piece) for piece in self._shelf.get(source) or ()]
        return kept or translate_pieces(source, self._resources, self._longest)


class _BlackBoxPredictor(Predictor):
    def __init__(self, pool: Pool, rank: Ranking) -> None:
        self._pool, self._rank = pool, rank

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        check_prefix(prefix)
        choice = self._pool.agreeing(prefix)
        refused = {word.strip() for word in rejected}
        texts: dict[str, None] = {}
        for place in self._rank(choice) if choice.numbers else ():
            if len(texts) >= count:
                break
            rest = choice.rests[place]
            if first_words(rest, 1).strip() not in refused:
                texts[rest if words is None else first_words(rest, words)] = None
        return [Suggestion(text) for text in texts]
