"""How one study is to be analysed: as its protocol said beforehand, and as the analyst says now."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ...study.protocol.analysis import Analysis, fraction
from ...study.protocol.model import Protocol
from ..readers.store.reading import open_recording

# The names that studies and logs give to translating from scratch, and then to post-editing.
_USUAL_BASELINES = (
    r"ht|t|fs|tr|translat(e|ion)|human|(from.)?scratch|unassisted|unaided|baseline|control",
    r"pe|p|mtpe|post.?edit(ing)?",
)


@dataclass(frozen=True)
class Plan:
    asked: Analysis = field(default_factory=Analysis)
    """What the analyst asks for now, which overrides the protocol."""
    protocols: tuple[Protocol, ...] = ()
    """The versions that participants started with, in order. None for imported logs."""

    @property
    def stated(self) -> Analysis:
        """Only what stood in the protocol before anyone began was stated beforehand."""
        return self.protocols[0].analysis if self.protocols else Analysis()

    @property
    def options(self) -> Analysis:
        latest = self.protocols[-1].analysis if self.protocols else Analysis()
        return latest.overridden_by(self.asked)

    @property
    def only_reviews(self) -> bool:
        """Whether nobody translates in the study."""
        return bool(self.protocols) and not self.protocols[-1].conditions

    @property
    def margin(self) -> float | None:
        return fraction(self.options.margin) if self.options.margin else None

    def was_stated(self, *names: str) -> bool:
        stated, options = self.stated, self.options
        return all(getattr(stated, name) == getattr(options, name) for name in names)

    def conditions(self, segments: pd.DataFrame) -> list[str]:
        """Baselines first: the one named, or else in the protocol's order, or the least aided."""
        found = set(segments["condition"].dropna().unique()) - {""}
        names = dict.fromkeys([self.options.baseline, *self.all_conditions(segments)])
        return [name for name in names if name in found]

    def all_conditions(self, segments: pd.DataFrame) -> list[str]:
        """With those that nobody has reached, in an order that no option changes."""

        def rank(name: str) -> tuple[list[bool], str]:
            return [
                not re.fullmatch(usual, name, re.IGNORECASE) for usual in _USUAL_BASELINES
            ], name

        found = sorted(filter(None, segments["condition"].dropna().unique()), key=rank)
        return list(dict.fromkeys([*(n for p in self.protocols for n in p.conditions), *found]))


def read_protocols(store: Path | None) -> tuple[Protocol, ...]:
    if store is None:
        return ()
    with open_recording(store) as recording:
        designs = recording.designs
        begun = [each for each in recording.participants if each.consented]
    # Reviewers are often added afterwards, which makes a version that no participant had.
    started = sorted({p.version for p in begun if p.group in designs[p.version].protocol.groups})
    return tuple(designs[version].protocol for version in started or list(designs)[-1:])
