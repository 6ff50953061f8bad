"""What every prediction engine offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..texts.errors import InputError

Feature = Literal["alternatives", "rejection", "confidence", "alignment", "learning", "revising"]
"""What an engine may support beyond the one best continuation."""


class EngineError(InputError):
    """An engine cannot be loaded or cannot answer."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    """Only what follows the prefix, with a leading space where one is due and none at the end."""
    confidence: tuple[float, ...] | None = None
    """From 0 to 1 for each of `word_spans(text)`."""
    alignment: tuple[tuple[int, int] | None, ...] | None = None
    """For each of `word_spans(text)`, the start and end of the source word that it translates."""


@dataclass(frozen=True, slots=True)
class Match:
    """A unit of a translation memory that resembles a segment."""

    score: int
    """In percent, and 100 only if the two sources are the same."""
    source: str
    target: str
    differences: tuple[tuple[Literal["same", "removed", "added"], str], ...]
    """The stretches that lead from the unit's source to the segment's."""


@dataclass(frozen=True, slots=True)
class Program:
    """Code that an engine runs, and that is no part of tprlab."""

    spec: str
    digest: str
    """Of the spec, and of the files that it names."""


@dataclass(frozen=True, slots=True)
class Description:
    """What can be said of an engine without loading it."""

    name: str
    features: frozenset[Feature]
    licence: str | None = None
    fragments: bool = False
    """Whether it suggests only a few words, and never the rest of the translation."""
    programs: tuple[Program, ...] = ()


class Predictor(ABC):
    """Continues translations of one source segment."""

    @abstractmethod
    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        """Up to `count` continuations of `prefix`, best first; none where the text is complete.

        Each is at most `words` long, the rest of a half-typed word counting as one, or runs to the
        end. They start with none of `rejected` and, fragments aside, differ in their first word.
        `details` asks for confidence and alignment and never changes the text.

        The answer depends on the source, the arguments and what the engine had learned when the
        predictor was opened, never on earlier calls.
        """

    def toward(self, target: str) -> Predictor:
        """A quicker predictor for a typist who knows the text, and so asks only along `target`.

        It may break a suggestion off, even within a word, once that has departed from `target` in
        more than white space. Up to there, all is as this predictor would have it.
        """
        return self


class Engine(ABC):
    identity: str
    """Names the weights and the decoding method: equal identities give equal suggestions."""
    remote = False
    """Whether a server does the work, so that asking it from several processes gains nothing."""
    has_matches = False
    """Whether it is a translation memory, whose MT is the best match or else empty."""

    @abstractmethod
    def open(self, source: str) -> Predictor: ...

    def translate(self, source: str) -> str:
        """The engine's MT: its whole suggestion for an empty prefix."""
        suggestions = self.open(source).suggest("")
        return suggestions[0].text if suggestions else ""

    def look_up(self, texts: Sequence[str]) -> list[list[str]]:
        """The translations of each text, best first, for an engine that serves a black box."""
        return [[self.translate(text)] for text in texts]

    def match(self, source: str) -> Match | None:
        """The best fuzzy match, if this is a memory that has one."""
        return None

    def prepare(self, source: str) -> None:
        """Do before a study begins what would make its participants wait for this segment."""
        return

    def fork(self) -> Engine:
        """An engine that shares these weights and what was learned so far, and learns apart."""
        return self

    def learn(self, source: str, target: str) -> None:
        """Make a confirmed translation count in predictors opened from now on."""
        raise EngineError(f"{self.identity} cannot learn from translations.")
