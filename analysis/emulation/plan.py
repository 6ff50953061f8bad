"""What is to be emulated over a corpus, checked before any slow work begins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from ...engines import Feature
from ...study.protocol.conditions import Condition
from ...texts.errors import InputError

DISPLAYS = ("ghost", "floating", "dropdown", "inline", "aitp")
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
MOST_REJECTIONS = 20

_REMEDIES = {
    "words": 'a number of words from 1 to 100, or "all"',
    "alternatives": "a number of alternatives from 1 to 9",
    "tab": 'what Tab does: "accepts" or "selects"',
}


@dataclass(frozen=True)
class Plan:
    displays: dict[str, Condition]
    """By name. The first gives the KSR that is reported beside the other measures."""
    rejections: int
    learn: bool
    thresholds: tuple[float, ...]
    """Empty without active interaction."""

    def __post_init__(self) -> None:
        if not 0 <= self.rejections <= MOST_REJECTIONS:
            raise InputError(f"Give a number of rejections from 0 to {MOST_REJECTIONS}.")

    @property
    def features(self) -> set[Feature]:
        """What every engine must support. Without rejection, only that one figure is empty."""
        needs: set[Feature] = set().union(*(each.features for each in self.displays.values()))
        if self.learn:
            needs.add("learning")
        if self.thresholds:
            needs.add("confidence")
        return needs


def sweep(
    displays: Sequence[str], words: Sequence[int | str], alternatives: Sequence[int | str], tab: str
) -> dict[str, Condition]:
    """Each display with each of the settings that it has."""
    displays = [name.lower() for name in displays] or ["dropdown" if alternatives else "ghost"]
    if alternatives and "dropdown" not in displays:
        raise InputError('Only the display "dropdown" can show alternatives. Add it.')
    conditions = []
    for display in displays:
        if display not in DISPLAYS:
            raise InputError(f'"{display}" is not a display. Choose from {", ".join(DISPLAYS)}.')
        if display == "inline":
            conditions.append(_condition(start="mt"))
        elif display == "aitp":
            conditions.append(_condition(preset="aitp", tab=tab))
        else:
            counts = alternatives if display == "dropdown" else ()
            conditions += [
                _condition(display=display, words=length, alternatives=count, tab=tab)
                for count in counts or [None]
                for length in words or [None]
            ]
    return {_name(condition): condition for condition in conditions}


def with_ends(thresholds: Iterable[float | str]) -> tuple[float, ...]:
    """The thresholds in order, from checking nothing to checking everything."""
    found = {0.0, 1.0}
    for given in thresholds:
        try:
            threshold = float(given)
        except ValueError:
            threshold = -1
        if not 0 <= threshold <= 1:
            raise InputError(f'"{given}" is not a threshold. Give one from 0 to 1, such as 0.6.')
        found.add(threshold)
    return tuple(sorted(found))


def _condition(**settings: Any) -> Condition:
    try:
        return Condition.model_validate({"preset": "itp"} | settings)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise InputError(f'"{settings[name]}" is not {_REMEDIES[name]}.') from None


def _name(condition: Condition) -> str:
    if condition.in_box:
        return "inline"
    parts = [condition.display, f"{condition.words} word{'s' * (condition.words != 1)}"]
    if condition.horizon:
        parts = ["aitp"]
    if condition.display == "dropdown":
        parts.append(f"{condition.alternatives} alternative{'s' * (condition.alternatives > 1)}")
    return ", ".join(parts + ["Tab selects"] * (condition.tab == "selects"))
