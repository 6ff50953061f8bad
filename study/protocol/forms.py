"""Questionnaires, and the response scales of the standard ones."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ...texts.errors import quote_all
from .settings import AnyCase, Mistake, Names, Settings, require_defined

SCALES: dict[str, tuple[int, dict[str, Any]]] = {
    "tlx": (6, {"type": "slider", "min": 0, "max": 100, "step": 5}),
    "sus": (10, {"type": "likert", "points": 5}),
    "paas": (1, {"type": "likert", "points": 9}),
}
"""Each standard scale's number of items and their response scale."""

ItemType = Literal["likert", "single", "multiple", "ranking", "slider", "number", "text"]


class Item(Settings):
    """One question.

    The answer to a Likert item is its point, from 1; to a single choice the option; to a multiple
    choice or a ranking a list of options, best first; otherwise a number or a text.
    """

    id: str = Field(min_length=1, max_length=100)
    text: str
    type: Annotated[ItemType, AnyCase]
    options: Names = Field(default_factory=list)
    """The choices, or a label for each point of a Likert item."""
    points: int = Field(default=5, ge=2, le=21)
    ends: tuple[str, str] | None = None
    """Labels for the lowest and highest answer."""
    min: float | None = None
    max: float | None = None
    step: float | None = Field(default=None, gt=0)
    required: bool = True
    show_if: dict[str, Names] = Field(default_factory=dict)
    """Earlier items, and for each the answers of which one must have been given."""
    conditions: Names = Field(default_factory=list)

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        kind, options = str(given.get("type")).lower(), given.get("options")
        if kind == "likert" and isinstance(options, list) and len(options) > 1:
            return {"points": len(options)} | given
        if kind == "slider":
            return {"min": 0, "max": 100, "step": 1} | given
        return {"required": kind != "text"} | given

    @model_validator(mode="after")
    def _answerable(self) -> Self:
        if self.type in ("single", "multiple", "ranking") and len(self.options) < 2:
            raise Mistake(f'item "{self.id}" needs at least two "options" to choose from.')
        if self.type == "likert" and self.options and len(self.options) != self.points:
            raise Mistake(
                f'item "{self.id}" has {self.points} points but {len(self.options)} labels. '
                'Give a label for each point, or label only the "ends".',
                "options",
            )
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise Mistake('"max" must be above "min".', "max")
        return self

    @property
    def choices(self) -> list[str]:
        """The answers that `show_if` can name."""
        if self.type == "likert":
            return [str(point) for point in range(1, self.points + 1)]
        return self.options if self.type in ("single", "multiple") else []


class Form(Settings):
    title: str = ""
    text: str = ""
    scale: Annotated[Literal["tlx", "sus", "paas"] | None, AnyCase] = None
    items: list[Item] = Field(min_length=1, max_length=200)

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        scale, items = str(given.get("scale")).lower(), given.get("items")
        if scale not in SCALES or not isinstance(items, list):
            return given
        response = SCALES[scale][1]
        filled = [response | item if isinstance(item, dict) else item for item in items]
        return given | {"items": filled}

    @model_validator(mode="after")
    def _follows_its_scale(self) -> Self:
        if self.scale is None:
            return self
        count, response = SCALES[self.scale]
        if len(self.items) != count:
            raise Mistake(
                f'the scale "{self.scale}" has {count} items, but this form has {len(self.items)}. '
                "Give them in the published order, and other questions in another form.",
                "items",
            )
        for position, item in enumerate(self.items):
            for name, value in response.items():
                if getattr(item, name) != value:
                    problem = f'the scale "{self.scale}" sets "{name}" to {value}. Remove it here.'
                    raise Mistake(problem, "items", position, name)
        return self

    @model_validator(mode="after")
    def _looks_back_only(self) -> Self:
        earlier: dict[str, Item] = {}
        for position, item in enumerate(self.items):
            if item.id in earlier:
                raise Mistake(f'two items have the id "{item.id}". Rename one.', "items", position)
            for other, answers in item.show_if.items():
                place = ("items", position, "show_if", other)
                require_defined(other, earlier, '"show_if" needs an earlier item', *place)
                choices = earlier[other].choices
                if impossible := [answer for answer in answers if answer not in choices]:
                    raise Mistake(
                        f'{quote_all(impossible)} is no answer to item "{other}". '
                        f"Its choices: {quote_all(choices)}.",
                        *place,
                    )
            earlier[item.id] = item
        return self

    def asked_in(self, conditions: set[str]) -> list[Item]:
        """The items to ask about work in these conditions."""
        return [
            item for item in self.items if not item.conditions or conditions & set(item.conditions)
        ]
