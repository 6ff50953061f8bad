"""What every prediction engine offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..texts.errors import InputError

Feature = Literal["alternatives", "rejection", "confidence", "alignment", "learning"]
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
class Description:
    """What can be said of an engine without loading it."""

    name: str
    features: frozenset[Feature]
    licence: str | None = None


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
        end. They differ in their first word, which is none of `rejected`. `details` asks for
        confidence and alignment and never changes the text.

        The answer depends on the source, the arguments and what the engine had learned when the
        predictor was opened, never on earlier calls.
        """

    def toward(self, target: str) -> "Predictor":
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

    @abstractmethod
    def open(self, source: str) -> Predictor: ...

    def translate(self, source: str) -> str:
        """The engine's MT: its whole suggestion for an empty prefix."""
        suggestions = self.open(source).suggest("")
        return suggestions[0].text if suggestions else ""

    def fork(self) -> "Engine":
        """An engine that shares these weights and what was learned so far, and learns apart."""
        return self

    def learn(self, source: str, target: str) -> None:
        """Make a confirmed translation count in predictors opened from now on."""
        raise EngineError(f"{self.identity} cannot learn from translations.")
