"""Every threshold and choice that the figures depend on."""

import math
from dataclasses import dataclass, fields

from ..texts.errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    pause_ms: float = 1_000
    """A longer gap is a pause, and ends a production unit."""
    kdur_ms: float = 5_000
    """The longest gap between edits that counts in Kdur."""
    fdur_ms: float = 200_000
    """A gap of this length or more is dropped from Fdur."""
    waiting_share: float = 0.5
    """A pause is counted apart if more of it than this was spent waiting for a suggestion."""
    sleep_ms: float = 5_000
    """A leap of the wall clock by this much or more is sleep, and a smaller one a correction."""
    absence_ms: float = 60_000
    """A stretch away from the page of this length or more is flagged."""
    paste_characters: float = 30
    """A paste from outside the page of this length or more is flagged."""
    recruitment_ids: bool = False
    """Whether the table of participants has their recruitment ids, such as Prolific's."""

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self) if field.type is float):
            value = getattr(self, name)
            if not isinstance(value, int | float) or not 0 < value < math.inf:
                raise InputError(f'The setting "{name}" must be a number above 0, not {value!r}.')
        if self.waiting_share > 1:
            raise InputError('The setting "waiting_share" is a share: give at most 1.')
