"""What a protocol says, beforehand, of how its data will be analysed."""

from typing import Annotated, Any, Literal, Self

import regex
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .forms import SCALES
from .settings import AnyCase, Mistake, Names, Settings, require_defined


def fraction(percentage: str) -> float:
    """0.1 for `10%`. A bare 10, 1.1 or 0.1 could each mean that or something else."""
    match = regex.fullmatch(r"\s*([-+]?[0-9]{1,3}(?:[.,][0-9]{1,2})?)\s*%\s*", percentage)
    if not match:
        raise Mistake(f'"{percentage}" is not a percentage. Write it with its sign, as in 10%.')
    return float(match[1].replace(",", ".")) / 100


def _margin(percentage: str) -> str:
    if percentage and fraction(percentage) <= 0:
        raise Mistake("the margin must be above 0%.")
    return percentage


class Scale(Settings):
    """Questions that are scored together."""

    items: Names = Field(min_length=1, max_length=200)
    standard: Annotated[Literal["tlx", "sus", "paas"] | None, AnyCase] = None
    """Score them as this scale. Otherwise the score is their mean."""
    reversed: Names = Field(default_factory=list)
    range: tuple[float, float] | None = None
    """The lowest and the highest answer."""

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        for name in self.reversed:
            require_defined(name, self.items, "this reverses the item", "reversed")
        if self.standard and (count := SCALES[self.standard][0]) != len(self.items):
            raise Mistake(f'the scale "{self.standard}" has {count} items. Give them in order.')
        if self.standard and (self.reversed or self.range):
            raise Mistake('a standard scale has its own "range" and "reversed". Remove them.')
        if self.reversed and not self.range:
            raise Mistake('to reverse items, give the "range" of the answers, as in [1, 5].')
        return self


class Survey(Settings):
    """Answers that were collected elsewhere, such as in Qualtrics or Google Forms."""

    file: str
    participant: str = "participant"
    """The column that names the participant."""
    labels: Names = Field(default_factory=list)
    """The points of a Likert scale, lowest first, where the file has them in words."""
    points: dict[str, Annotated[int, Field(ge=2, le=21)]] = Field(default_factory=dict)
    """Where it has them as numbers from 1, how many each question has. `*` is every other."""

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        points = given.get("points", {})
        return given | {"points": points if isinstance(points, dict) else {"*": points}}


def _one_file(given: Any) -> Any:
    return {"file": given} if isinstance(given, str) else given


def _one_or_more(given: Any) -> Any:
    return [given] if isinstance(given, str | dict) else given


class Analysis(Settings):
    """docs/statistics.md describes these. Whatever is empty has its default."""

    primary: str = ""
    margin: Annotated[str, AfterValidator(_margin)] = ""
    baseline: str = ""
    outcomes: Names = Field(default_factory=list)
    covariates: Names = Field(default_factory=list)
    moderators: Names = Field(default_factory=list)
    scales: dict[str, Scale] = Field(default_factory=dict)
    reworded: Names = Field(default_factory=list)
    """Questions whose wordings in the protocol's versions count as one."""
    speed_question: str = ""
    speed_answers: dict[str, str] = Field(default_factory=dict)
    """The condition that each answer to the speed question stands for."""
    surveys: Annotated[
        list[Annotated[Survey, BeforeValidator(_one_file)]], BeforeValidator(_one_or_more)
    ] = Field(default_factory=list)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if value}

    def overridden_by(self, other: Analysis) -> Analysis:
        return self.model_copy(update=other.given)
