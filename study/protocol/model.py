"""The protocol as a whole."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..review.settings import ReviewSettings
from .analysis import Analysis
from .conditions import PRESETS, Condition, Workplace
from .forms import Form
from .settings import AnyCase, Language, Names, Place, Settings
from .steps import AnyStep, Review, Step, Tasks

MAX_PARTICIPANTS = 5_000
MAX_CONDITIONS = 12
EVERYONE = ""
"""The name of the one group in a study without groups."""


def for_target(written: str, target: str) -> str:
    """A file name or an engine, which may say `{target}` for each group's target language."""
    return written.replace("{target}", target)


class DocumentFiles(Settings):
    """Where a document is: one file that has it all, or parallel text files."""

    source: str
    references: Names = Field(default_factory=list)
    columns: dict[str, str] = Field(default_factory=dict)
    """More parallel text files, such as `mt`, by the column that each stands for."""
    part: str | None = None
    """Take only the rows with this value in the file's `document` column."""


def _one_file(given: Any) -> Any:
    return {"source": given} if isinstance(given, str) else given


class Group(Settings):
    """A kind of participant. What is not set here comes from the protocol."""

    target: Language
    language: Language = "en"
    wording: dict[str, str] = Field(default_factory=dict)
    participants: int | None = Field(default=None, ge=1, le=MAX_PARTICIPANTS)


class Reviewers(Settings):
    """People who only review, with steps of their own. They come by private links."""

    count: int = Field(default=2, ge=1, le=MAX_PARTICIPANTS)
    """For each target language."""
    title: str = ""
    """Of their page. The study's own might tell them what to look for."""
    language: Language | None = None
    wording: dict[str, str] = Field(default_factory=dict)
    steps: list[AnyStep] = Field(min_length=1, max_length=500)


class Protocol(Workplace):
    title: str
    about: str = ""
    """A note for other researchers, such as where the texts are from."""
    source: Language
    target: Language | None = None
    language: Language = "en"
    wording: dict[str, str] = Field(default_factory=dict)

    design: Annotated[Literal["within", "between"], AnyCase] = "within"
    assignment: str | None = None
    seed: int = 1
    participants: int | None = Field(default=None, ge=1, le=MAX_PARTICIPANTS)
    recruitment: Annotated[Literal["private", "open"], AnyCase] = "private"
    dropout_hours: float = Field(default=24, gt=0)
    completion_url: str | None = Field(default=None, pattern=r"^https?://\S+$")

    groups: dict[str, Group] = Field(min_length=1, max_length=100)
    engines: dict[str, str] = Field(default_factory=dict)
    glossary: str | None = None
    conditions: dict[str, Condition] = Field(max_length=MAX_CONDITIONS)
    documents: dict[str, Annotated[DocumentFiles, BeforeValidator(_one_file)]] = Field(
        max_length=500
    )
    forms: dict[str, Form] = Field(default_factory=dict)
    steps: list[AnyStep] = Field(default_factory=lambda: [Tasks()], min_length=1, max_length=500)
    reviewers: Reviewers | None = None
    analysis: Analysis = Field(default_factory=Analysis)

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        groups = _inherit(given.get("groups", [EVERYONE]), given, ["target", "language", "wording"])
        filled = given | {"groups": groups}
        if _only_reviews(given.get("steps")):
            filled = {"conditions": {}, "documents": {}} | filled
        if "conditions" in given:
            conditions = _inherit(given["conditions"], given, list(Workplace.model_fields))
            filled["conditions"] = conditions
            for name, condition in conditions.items() if isinstance(conditions, dict) else ():
                if isinstance(condition, dict) and name.lower() in PRESETS:
                    condition.setdefault("preset", name)
        return filled

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(group.target for group in self.groups.values()))

    @property
    def used_engines(self) -> list[str]:
        used = {condition.engine for condition in self.conditions.values()}
        return [name for name in self.engines if name in used]

    @property
    def assistants(self) -> list[str]:
        return list(dict.fromkeys(c.assistant for c in self.conditions.values() if c.assistant))

    @property
    def reviewer_groups(self) -> dict[str, Group]:
        """The `reviewers`, as one group for each target language."""
        if self.reviewers is None:
            return {}
        language = self.reviewers.language or self.language
        wording = (self.wording if language == self.language else {}) | self.reviewers.wording
        return {
            f"reviewers{f'-{target}' * (len(self.targets) > 1)}": Group(
                target=target, language=language, wording=wording, participants=self.reviewers.count
            )
            for target in self.targets
        }

    @property
    def all_groups(self) -> dict[str, Group]:
        return self.groups | self.reviewer_groups if self.reviewers else self.groups

    @property
    def reviews(self) -> dict[str, ReviewSettings]:
        return {s.review.name: s.review for _, s in self.all_steps() if isinstance(s, Review)}

    def path_of(self, group: str) -> list[tuple[Place, Step]]:
        """The group's steps, each with its place."""
        if self.reviewers and group not in self.groups:
            return [(("reviewers", "steps", n), s) for n, s in enumerate(self.reviewers.steps)]
        own = enumerate(self.steps)
        return [(("steps", n), step) for n, step in own if not step.groups or group in step.groups]

    def steps_of(self, group: str) -> list[Step]:
        return [step for _, step in self.path_of(group)]

    def translates(self, group: str) -> bool:
        return any(isinstance(step, Tasks) for step in self.steps_of(group))

    def all_steps(self) -> Iterator[tuple[Place, Step]]:
        """Every step with its place, those around tasks included."""
        for position, step in enumerate(self.steps):
            yield ("steps", position), step
            if isinstance(step, Tasks):
                for moment in ("before_task", "after_task", "between_tasks"):
                    for inner, interlude in enumerate(getattr(step.tasks, moment)):
                        yield ("steps", position, "tasks", moment, inner), interlude
        for position, step in enumerate(self.reviewers.steps if self.reviewers else ()):
            yield ("reviewers", "steps", position), step


def _only_reviews(steps: Any) -> bool:
    """Whether the steps as written review a table, and so need no conditions or documents."""
    listed = steps if isinstance(steps, list) else []
    kinds = [kind for step in listed for kind in (step if isinstance(step, dict) else [step])]
    return "review" in kinds and "tasks" not in kinds


def _inherit(parts: Any, protocol: dict[str, Any], names: list[str]) -> Any:
    """Hand the protocol's own settings down to named parts, which may also be a list of names."""
    if isinstance(parts, list) and all(isinstance(name, str) for name in parts):
        parts = dict.fromkeys(parts)
    if not isinstance(parts, dict):
        return parts
    inherited = {name: protocol[name] for name in names if name in protocol}
    return {
        name: inherited | (part or {}) if isinstance(part, dict | None) else part
        for name, part in parts.items()
    }
