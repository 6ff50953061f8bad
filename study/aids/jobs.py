"""What the aids ask of a worker."""

from dataclasses import dataclass
from pathlib import Path

from ...engines import EngineError
from ...engines.digests import digest_of
from ...engines.lookup.concordance import Concordance, Concordancer, Side
from ...engines.lookup.interface import PhraseOptions
from ...engines.lookup.options import phrase_options
from ...engines.lookup.wordings import other_wordings
from ...engines.pairs import read_pairs
from ...engines.terminology import choose_swaps
from ...texts.terms.matching import Occurrence
from ..workers.jobs import Bench, EngineChoice, Opened
from .resources import Corpus, Steering

MOST_WORDINGS = 6


@dataclass(frozen=True)
class Steer:
    engine: EngineChoice
    terms: tuple[Occurrence, ...]
    source: str

    def run(self, bench: Bench) -> Steering:
        engine = bench.engine(self.engine)
        return Steering(*choose_swaps(engine, self.source, self.terms, self.engine.target))


@dataclass(frozen=True)
class Search:
    corpus: Corpus
    folder: Path
    languages: tuple[str, str]
    query: str = ""
    side: Side = "source"

    def run(self, bench: Bench) -> Concordance:
        key = self.corpus.digest, self.languages
        if key not in bench.concordancers:
            pairs = read_pairs(self.folder / self.corpus.file, *self.languages)
            if digest_of(pairs) != self.corpus.digest:
                problem = "has changed since this participant's version of the study. Restore it."
                raise EngineError(f"{self.corpus.file} {problem}")
            bench.concordancers[key] = Concordancer(pairs, *self.languages)
        return bench.concordancers[key].search(self.query, self.side)


@dataclass(frozen=True)
class FindOptions:
    opened: Opened
    terms: tuple[Occurrence, ...]
    """Those to prefer."""

    def run(self, bench: Bench) -> list[PhraseOptions]:
        choice, source = self.opened.engine, self.opened.source
        engine = bench.engine(choice, self.opened.lessons)
        predictor = bench.predictor(self.opened)
        languages = choice.source, choice.target
        return phrase_options(engine, source, languages, predictor=predictor, terms=self.terms)


@dataclass(frozen=True)
class FindWordings:
    opened: Opened
    text: str
    start: int
    end: int

    def run(self, bench: Bench) -> list[str]:
        predictor = bench.predictor(self.opened)
        return other_wordings(predictor, self.text, self.start, self.end, MOST_WORDINGS)
