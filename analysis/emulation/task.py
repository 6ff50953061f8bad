"""One segment's work for the ideal typist."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...engines.terminology import Swap
from ...study.learning import Lesson
from ...study.protocol.conditions import Condition

TYPIST_VERSION = 1
"""Raise it when the ideal typist or the offers change, so that no cached figure outlives them."""

_SHAPES_OFFERS = {
    "start",
    "mt",
    "display",
    "words",
    "alternatives",
    "tab",
    "horizon",
    "doubt_below",
}


class UsedEngine(NamedTuple):
    spec: str
    identity: str
    source: str
    target: str
    folder: Path | None
    """The study that named it, if one did."""


class LoggedSuggestion(NamedTuple):
    prefix: str
    rest: str
    text: str


@dataclass(frozen=True, slots=True)
class Emulation:
    source: str
    final: str
    condition: Condition
    mt: str | None
    engine: UsedEngine | None = None
    """None where the condition shows no suggestions."""
    lessons: tuple[Lesson, ...] = ()
    swaps: tuple[Swap, ...] = ()
    shown: tuple[LoggedSuggestion, ...] = ()
    """A few of the logged suggestions, which the engine must still give."""
    obstacle: str = ""
    """Why the engine cannot be put back as it stood, if so."""

    def key(self) -> str:
        """A digest of all that the result depends on, from which no text can be read."""
        assert self.engine, "only what needs an engine is cached"
        parts = [
            TYPIST_VERSION,
            [self.engine.identity, self.engine.source, self.engine.target],
            self.condition.model_dump(include=_SHAPES_OFFERS),
            [self.source, self.final, self.mt, self.lessons, self.shown],
            *self.swaps,
        ]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]
