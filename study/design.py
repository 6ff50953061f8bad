"""A protocol with everything that it refers to, as the store keeps it."""

from pydantic import BaseModel, Field

from ..engines import Match
from ..engines.terminology import Swap
from ..texts.segments import Segment
from ..texts.terms.matching import Occurrence
from .aids.resources import Resources, Steering
from .protocol.model import Protocol
from .review.texts import Text


class Task(BaseModel, frozen=True):
    """A run of one document's segments, translated in one condition."""

    document: str
    condition: str
    first: int
    last: int
    """Segments are numbered from 1 in their document, and the last is included."""
    practice: bool = False

    @property
    def segments(self) -> range:
        return range(self.first, self.last + 1)


class TableSlot(BaseModel):
    """One participant's rows of an explicit assignment table."""

    participant: str
    group: str
    tasks: list[Task]


class FrozenEngine(BaseModel):
    spec: str
    identity: str
    remote: bool = False
    mt: dict[str, str] = Field(default_factory=dict)
    """Its translation of each source segment."""
    matches: dict[str, Match | None] = Field(default_factory=dict)
    """A translation memory's best match for each. Empty for other engines."""


class FrozenCorrector(BaseModel):
    identity: str
    corrected: dict[str, dict[str, str]]
    """By source, then by MT."""


class Design(BaseModel):
    protocol: Protocol
    written: str
    """protocol.yaml as the researcher wrote it."""
    documents: dict[str, dict[str, list[Segment]]]
    """By target language, then by name."""
    pages: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The texts of files whose names say `{target}`: by target language, then by that name."""
    table: list[TableSlot] = Field(default_factory=list)
    engines: dict[str, dict[str, FrozenEngine]] = Field(default_factory=dict)
    """By target language, then by name. Empty until the design is frozen."""
    outputs: dict[str, dict[str, list[Text]]] = Field(default_factory=dict)
    """What reviews take from tables: by target language, then by the review's name."""
    correctors: dict[str, dict[str, FrozenCorrector]] = Field(default_factory=dict)
    """By target language, then by condition. Empty until the design is frozen."""
    resources: dict[str, Resources] = Field(default_factory=dict)
    """By target language."""
    assistant_models: dict[str, str] = Field(default_factory=dict)
    """By the assistant's spec. Empty until the design is frozen."""

    @property
    def systems(self) -> list[str]:
        """Those whose outputs are reviewed, in the order of their tables."""
        tables = (texts for named in self.outputs.values() for texts in named.values())
        return list(dict.fromkeys(text.condition for texts in tables for text in texts))

    def target(self, group: str) -> str:
        return self.protocol.all_groups[group].target

    def page(self, group: str, written: str) -> str:
        """A text of the protocol as this group gets it."""
        return self.pages.get(self.target(group), {}).get(written, written)

    def document(self, group: str, name: str) -> list[Segment]:
        return self.documents[self.target(group)][name]

    def segment(self, group: str, task: Task, number: int) -> Segment:
        return self.document(group, task.document)[number - 1]

    def engine(self, group: str, condition: str) -> FrozenEngine | None:
        name = self.protocol.conditions[condition].engine
        return self.engines[self.target(group)][name] if name else None

    def terms(self, group: str, source: str) -> list[Occurrence]:
        """The glossary's terms in a source segment."""
        return self._resources(group).terms.get(source, [])

    def preferred(self, group: str, condition: str, source: str) -> list[Occurrence]:
        return self.terms(group, source) if self.protocol.conditions[condition].prefer_terms else []

    def steers(self, group: str, condition: str) -> bool:
        """Whether the condition's engine is made to prefer terms."""
        settings, engine = self.protocol.conditions[condition], self.engine(group, condition)
        # A memory's match is shown as it is, and would only get worse for a changed source.
        return settings.prefer_terms and engine is not None and not engine.matches

    def swaps(self, group: str, condition: str, source: str) -> tuple[Swap, ...]:
        steering = self._steering(group, condition, source)
        return steering.swaps if steering else ()

    def _steering(self, group: str, condition: str, source: str) -> Steering | None:
        settings = self.protocol.conditions[condition]
        steered = self._resources(group).steered.get(settings.engine or "", {})
        return steered.get(source) if settings.prefer_terms else None

    def _resources(self, group: str) -> Resources:
        return self.resources.get(self.target(group)) or Resources()

    def mt(self, group: str, task: Task, number: int) -> str | None:
        """The MT behind a segment: what the box starts with, or else the engine's own."""
        segment = self.segment(group, task, number)
        mt = self.raw_mt(group, task.condition, segment)
        if mt and self.protocol.conditions[task.condition].ape:
            return self.correctors[self.target(group)][task.condition].corrected[segment.source][mt]
        return mt

    def raw_mt(self, group: str, condition: str, segment: Segment) -> str | None:
        """The same before any automatic post-editing."""
        if column := self.protocol.conditions[condition].mt:
            return segment.columns.get(column)
        if steering := self._steering(group, condition, segment.source):
            return steering.mt or None
        engine = self.engine(group, condition)
        # A memory has no translation for a segment without a match.
        return (engine.mt[segment.source] or None) if engine else None
