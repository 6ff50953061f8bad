"""The steps that a protocol lists. Each is known by its one leading key."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from ...texts.errors import quote_all
from ..review.settings import ReviewSettings
from .settings import AnyCase, Mistake, Names, Settings, nearest

MAX_TYPING = 2_000


class Step(Settings):
    groups: Names = Field(default_factory=list)
    """The groups that take this step, if not all."""


class Interlude(Step):
    """A step that may also stand before, after or between tasks."""

    conditions: Names = Field(default_factory=list)
    """The conditions in which the step is taken, if not all."""


class Consent(Step):
    consent: str


class Debriefing(Step):
    debriefing: str


class Page(Interlude):
    page: str


class Questions(Interlude):
    form: str


class Typing(Interlude):
    typing: str
    """The text to copy."""


class BreakLength(Settings):
    minutes: float = Field(default=0, ge=0, le=120)


class Break(Interlude):
    length: BreakLength = Field(default=BreakLength(), alias="break")


class SittingDelay(Settings):
    after_hours: float = Field(default=12, ge=0, le=24 * 365)


class Sitting(Interlude):
    sitting: SittingDelay = SittingDelay()


def _one_of(kinds: dict[str, type[Step]]) -> BeforeValidator:
    def choose(given: Any) -> Step:
        if isinstance(given, str):
            given = {given: None}
        if not isinstance(given, dict) or not given:
            raise Mistake(
                f"a step starts with one of {quote_all(kinds)}, as in `- page: intro.md`."
            )
        named = [key for key in given if key in kinds]
        if not named:
            first = next(iter(given))
            raise Mistake(f'"{first}" is no kind of step here. {nearest(first, kinds)}', first)
        if len(named) > 1:
            raise Mistake(f'"{named[1]}" is a step of its own. Put "- " before it.', named[1])
        return kinds[named[0]].model_validate(given)

    return BeforeValidator(choose)


_INTERLUDES: dict[str, type[Step]] = {
    "page": Page,
    "form": Questions,
    "typing": Typing,
    "break": Break,
    "sitting": Sitting,
}
Interludes = list[Annotated[SerializeAsAny[Interlude], _one_of(_INTERLUDES)]]


class PracticeText(Settings):
    document: str
    conditions: Names = Field(default_factory=list)


class Practice(Step):
    practice: PracticeText


class Rotation(Settings):
    """Documents and conditions to rotate over participants. Empty lists mean all."""

    documents: Names = Field(default_factory=list)
    conditions: Names = Field(default_factory=list)
    document_order: Annotated[Literal["rotated", "fixed"], AnyCase] = "rotated"
    block: int | None = Field(default=None, ge=1)
    """Change the condition after this many segments, not only between documents."""
    practice: Names = Field(default_factory=list)
    """Conditions to practise on whichever document comes first."""
    after_segment: str | None = None
    before_task: Interludes = Field(default_factory=list)
    after_task: Interludes = Field(default_factory=list)
    between_tasks: Interludes = Field(default_factory=list)


class Tasks(Step):
    tasks: Rotation = Field(default_factory=Rotation)


def _only_kind(given: Any) -> Any:
    return {"kind": given} if isinstance(given, str) else given


class Review(Step):
    review: Annotated[ReviewSettings, BeforeValidator(_only_kind)]


AnyStep = Annotated[
    SerializeAsAny[Step],
    _one_of(
        {
            "consent": Consent,
            **_INTERLUDES,
            "practice": Practice,
            "tasks": Tasks,
            "review": Review,
            "debriefing": Debriefing,
        }
    ),
]
