"""What a protocol says of one review. docs/review.md describes each setting."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ..protocol.settings import AnyCase, Mistake, Names, Settings, as_list, lower_case, nearest
from .typologies import SEVERITIES, TYPOLOGIES

Kind = Literal["revision", "preference", "rating", "errors"]
Scale = Annotated[Literal["adequacy", "fluency"], AnyCase]
POINTS = 5
"""Of a rating, from 1."""

_ONLY_FOR: dict[str, tuple[Kind, ...]] = {
    "scales": ("rating",),
    "categories": ("errors",),
    "severities": ("errors",),
    "comments": ("preference", "rating", "errors"),
}


def _groups(given: Any) -> Any:
    """A plain list of categories is one group without a name."""
    if isinstance(given, str) and given.lower() not in TYPOLOGIES:
        raise Mistake(f'"{given}" is no list of categories. {nearest(given, TYPOLOGIES)}')
    if isinstance(given, str):
        return given.lower()
    groups = given if isinstance(given, dict) else {"": given}
    groups = {group: as_list(names) for group, names in groups.items()}
    seen: set[str] = set()
    for names in groups.values() or [None]:
        if not (isinstance(names, list) and names and all(isinstance(n, str) for n in names)):
            raise Mistake("give the categories as a list of names, as in [Meaning, Grammar].")
        for name in names:
            if name in seen:
                raise Mistake(f'the category "{name}" is listed twice. Rename one.')
            seen.add(name)
    return groups


class ReviewSettings(Settings):
    kind: Annotated[Kind, AnyCase]
    name: str = Field(default="", max_length=100)
    instructions: str = ""

    outputs: str | None = None
    """A table of systems' outputs, to review in place of the study's final texts."""
    systems: Names = Field(default_factory=list)
    """The columns that hold them, where each has its own."""
    conditions: Names = Field(default_factory=list)
    documents: Names = Field(default_factory=list)
    sample: int | None = Field(default=None, ge=1)
    """Review only the translations of this many source segments."""
    reviews_per_text: int = Field(default=2, ge=1, le=100)

    context: bool = False
    reference: bool = False
    comments: bool = False
    scales: Annotated[list[Scale], BeforeValidator(as_list)] = Field(
        default=["fluency", "adequacy"], min_length=1, max_length=2
    )
    categories: Annotated[str | dict[str, list[str]], BeforeValidator(_groups)] = "mqm"
    severities: dict[str, Annotated[float, Field(ge=0)]] = Field(
        default=SEVERITIES, min_length=1, max_length=9
    )

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        kind = given.get("kind")
        return given | {"name": given.get("name") or lower_case(kind) or ""}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        for name, kinds in _ONLY_FOR.items():
            default = ReviewSettings.model_fields[name].default
            if self.kind not in kinds and getattr(self, name) != default:
                raise Mistake(f'a review of the kind "{self.kind}" has no "{name}".', name)
        if len(set(self.scales)) < len(self.scales):
            raise Mistake(f'"{self.scales[0]}" is listed twice. Remove one.', "scales")
        if self.systems and not self.outputs:
            raise Mistake('"systems" are columns of the table that "outputs" names.', "systems")
        return self

    @property
    def typology(self) -> dict[str, list[str]]:
        """The error categories by group."""
        return TYPOLOGIES[self.categories] if isinstance(self.categories, str) else self.categories

    @property
    def shows_source(self) -> bool:
        """Fluency alone is judged from the translation alone."""
        return self.scales != ["fluency"]
