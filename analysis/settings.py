"""Every threshold and choice that the figures depend on."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from ..study.protocol.analysis import Analysis
from ..texts.errors import InputError
from .folders import without_home
from .rules import Rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    pause_ms: float = 1_000
    """A longer gap is a pause, and ends a production unit."""
    kdur_ms: float = 5_000
    """The longest gap between edits that counts in Kdur."""
    fdur_ms: float = 200_000
    """A gap of this length or more is dropped from Fdur."""
    burst_ms: float = 2_000
    """A longer gap ends a burst."""
    own_unit_factor: float = 2
    """A gap above this many times a participant's median gap within words is a hesitation."""
    own_pause_factor: float = 3
    """A gap above this many times their median gap before words is a pause by their standard."""
    pareto_ms: float = 10_000
    """The width of the classes in the Pareto table of gaps."""
    drafting_share: float = 0.62
    """Where a log has no confirmations, drafting does not end before this share of the session."""
    waiting_share: float = 0.5
    """A pause is counted apart if more of it than this was spent waiting for a suggestion."""
    sleep_ms: float = 5_000
    """A leap of the wall clock by this much or more is sleep, and a smaller one a correction."""
    absence_ms: float = 60_000
    """A stretch away from the page of this length or more is flagged."""
    paste_characters: float = 30
    """A paste from outside the page of this length or more is flagged."""
    reading_ms_per_word: float = 100
    """A segment that was confirmed in less time than this for each source word is flagged."""
    recruitment_ids: bool = False
    """Whether the table of participants has their recruitment ids, such as Prolific's."""
    exclude: tuple[Rule, ...] = ()
    """The analyst's exclusion rules, which are applied in this order."""
    analysis: Analysis = field(default_factory=Analysis, hash=False)
    """What the statistics are to do, where it is not what the protocol says."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "exclude", tuple(map(Rule.model_validate, self.exclude)))
        for name, value in self.thresholds.items():
            if not isinstance(value, int | float) or not 0 < value < math.inf:
                raise InputError(f'The setting "{name}" must be a number above 0, not {value!r}.')
            if name.endswith("_share") and value > 1:
                raise InputError(f'The setting "{name}" is a share: give at most 1.')

    @property
    def thresholds(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.type is float}

    def as_written(self) -> dict[str, Any]:
        """As plain values, for a settings file or for settings.json."""
        analysis = self.analysis.model_dump(mode="json", exclude_defaults=True)
        for survey in analysis.get("surveys", ()):
            survey["file"] = without_home(survey["file"])
        return self.thresholds | {
            "recruitment_ids": self.recruitment_ids,
            "exclude": [
                each.model_dump(mode="json", exclude_defaults=True) for each in self.exclude
            ],
            "analysis": analysis,
        }
