"""One segment's work for the ideal typist."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...engines.terminology import Swap
from ...study.learning import Lesson
from ...study.protocol.conditions import Condition
from ...study.store.ideal_keystrokes import FinalText, Kept

Keep = Callable[[list[Kept]], None]
"""Writes keystrokes into the store that their texts are from."""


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
    keystrokes: int | None = None
    """What an earlier analysis found, which stands whatever has become of the engine."""
    place: FinalText | None = None
    keep: Keep | None = field(default=None, repr=False)
