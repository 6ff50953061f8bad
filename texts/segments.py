"""A segment as read from a researcher's file."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Segment:
    source: str
    references: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    """Every other column by its lower-case name: `mt`, `document`, or the researcher's own."""
