"""The figures that a judgement gives a text, and how each is to be read."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["nominal", "ordinal", "interval"]


@dataclass(frozen=True, slots=True)
class Criterion:
    label: str
    unit: str
    definition: str
    level: Level
    """Of measurement, for Krippendorff's alpha."""
    higher_is_better: bool = True
    digits: int = 2
    pooled: str = ""
    """The unit of the ratio of its sums, if it has one."""
    scale: float = 1
    category: str = ""
    """What Cohen's kappa is about, if not the score itself: whether the score is above 0."""


CRITERIA = {
    "adequacy": Criterion(
        "Adequacy",
        "points",
        "How much of the source's meaning the text gives, from 1 (none) to 5 (all).",
        "ordinal",
    ),
    "fluency": Criterion(
        "Fluency",
        "points",
        "How well the text reads, from 1 (incomprehensible) to 5 (flawless).",
        "ordinal",
    ),
    "preference": Criterion(
        "Preference",
        "net wins per judgement",
        "1 if the text was preferred to another condition's text for the same source, −1 if that "
        "one was preferred, and 0 for a tie.",
        "nominal",
    ),
    "distance": Criterion(
        "Reviewer distance",
        "edits per word",
        "The words that the reviewer inserted, deleted or replaced, over those and the words that "
        "stayed. Case and punctuation count. In a script without spaces, a word is a character.",
        "interval",
        higher_is_better=False,
        digits=3,
        pooled="edits per word",
        category="changed or not",
    ),
    "penalty": Criterion(
        "Error penalty",
        "points",
        "The sum of the penalties for the severities of the errors that were marked in a segment.",
        "interval",
        higher_is_better=False,
        pooled="points per 100 source words",
        scale=100,
        category="faulty or not",
    ),
}
