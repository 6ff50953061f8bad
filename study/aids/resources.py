"""What the aids draw on, as the store keeps it with a design."""

from typing import NamedTuple

from pydantic import BaseModel, Field

from ...engines.lookup.interface import PhraseOptions
from ...engines.terminology import Swap
from ...texts.terms.matching import Occurrence


class Corpus(BaseModel, frozen=True):
    """Too large to store, so it is known by a digest, as an engine is by its identity."""

    file: str
    digest: str
    pairs: int
    own_segments: int
    """The study's segments that it has a translation of."""


class Steering(NamedTuple):
    """How an engine is brought to use a segment's terms, and its translation then."""

    swaps: tuple[Swap, ...]
    mt: str


class Resources(BaseModel):
    """For one target language."""

    glossary_size: int = 0
    terms: dict[str, list[Occurrence]] = Field(default_factory=dict)
    """By source segment, for those that have any."""
    corpora: dict[str, Corpus] = Field(default_factory=dict)
    """By their names in the protocol."""
    steered: dict[str, dict[str, Steering]] = Field(default_factory=dict)
    """By engine, then by source segment. Empty until the design is frozen, as are the options."""
    options: dict[str, dict[str, list[PhraseOptions]]] = Field(default_factory=dict)
    """By condition, then by source segment. A neural engine takes a second or so over each."""
