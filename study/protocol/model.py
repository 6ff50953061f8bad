"""The protocol as a whole."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from .analysis import Analysis
from .conditions import PRESETS, Condition, Workplace
from .forms import Form
from .settings import AnyCase, Language, Names, Place, Settings
from .steps import AnyStep, Step, Tasks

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
    conditions: dict[str, Condition] = Field(min_length=1, max_length=MAX_CONDITIONS)
    documents: dict[str, Annotated[DocumentFiles, BeforeValidator(_one_file)]] = Field(
        min_length=1, max_length=500
    )
    forms: dict[str, Form] = Field(default_factory=dict)
    steps: list[AnyStep] = Field(default_factory=lambda: [Tasks()], min_length=1, max_length=500)
    analysis: Analysis = Field(default_factory=Analysis)

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        groups = _inherit(given.get("groups", [EVERYONE]), given, ["target", "language", "wording"])
        filled = given | {"groups": groups}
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

    def steps_of(self, group: str) -> list[Step]:
        return [step for step in self.steps if not step.groups or group in step.groups]

    def all_steps(self) -> Iterator[tuple[Place, Step]]:
        """Every step with its place, those around tasks included."""
        for position, step in enumerate(self.steps):
            yield ("steps", position), step
            if isinstance(step, Tasks):
                for moment in ("before_task", "after_task", "between_tasks"):
                    for inner, interlude in enumerate(getattr(step.tasks, moment)):
                        yield ("steps", position, "tasks", moment, inner), interlude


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
