"""A condition is data: what the box starts with, which engine, how suggestions show."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ...engines import Feature
from .aids import Aids
from .settings import AnyCase, Mistake, Settings, lower_case

PRESETS: dict[str, dict[str, Any]] = {
    "scratch": {},
    "pe": {"start": "mt"},
    "pr": {"start": "mt", "pick_revise": True},
    "itp": {"display": "ghost"},
    "aitp": {
        "display": "ghost",
        "words": "all",
        "confidence": True,
        "horizon": True,
        "alignment": True,
        "own_edits": True,
    },
}

_NEED_SUGGESTIONS = (
    "alternatives",
    "rejection",
    "confidence",
    "horizon",
    "alignment",
    "delay_ms",
    "learning",
)


class Workplace(Settings):
    """What a protocol may set for all conditions, and a condition for itself."""

    context: Annotated[Literal["document", "source", "neighbours", "none"], AnyCase] = "document"
    go_back: bool = True
    outside_resources: bool = False
    spellcheck: bool = False


class Condition(Workplace, Aids):
    preset: Annotated[Literal["scratch", "pe", "pr", "itp", "aitp"], AnyCase]
    instructions: str = ""
    start: Annotated[Literal["empty", "mt"], AnyCase] = "empty"
    engine: str | None = None
    mt: str | None = None
    """A column of the texts to take the MT from, instead of the engine."""
    marks: str | None = None
    """A column of the texts with spans of the MT to mark."""
    source_marks: str | None = None
    own_edits: bool = False
    show_match: bool = True
    """Whether a memory's match shows with its score and differences."""
    ape: str | None = None
    """The folder of an automatic post-editor, which corrects the MT before anyone sees it."""
    pick_revise: bool = False
    suggest_picks: bool = True

    display: Annotated[Literal["none", "ghost", "floating", "dropdown", "inline"], AnyCase] = "none"
    words: Annotated[Annotated[int, Field(ge=1, le=100)] | Literal["all"], AnyCase] = 3
    alternatives: int = Field(default=1, ge=1, le=9)
    tab: Annotated[Literal["accepts", "selects"], AnyCase] = "accepts"
    """Whether Tab takes a word at once, or selects it for Enter to take (Torregrosa et al.)."""
    rejection: bool = False
    confidence: bool = False
    horizon: bool = False
    doubt_below: float = Field(default=0.4, gt=0, lt=1)
    alignment: bool = False
    delay_ms: int = Field(default=0, ge=0, le=10_000)
    learning: Annotated[Literal["off", "own", "shared"], AnyCase] = "off"

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        preset = dict(PRESETS.get(str(given.get("preset")).lower(), {}))
        if "display" in preset and lower_case(given.get("start")) == "mt":
            preset["display"] = "inline"
        if lower_case(given.get("display")) == "dropdown":
            preset["alternatives"] = 4
        return preset | given

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        for name in _NEED_SUGGESTIONS:
            if not self.suggests and getattr(self, name) != Condition.model_fields[name].default:
                raise Mistake(f'"{name}" needs suggestions. Use the preset ITP or remove it.', name)
        if self.alternatives > 1 and self.display != "dropdown":
            raise Mistake('only "display: dropdown" can show alternatives.', "alternatives")
        if self.start == "mt" and self.display in ("ghost", "dropdown"):
            raise Mistake(
                'with "start: mt" the continuation stands in the box. '
                'Use the display "inline" or "floating".',
                "display",
            )
        if self.mt and self.start != "mt":
            raise Mistake('"mt" is what the box starts with. Add "start: mt".', "mt")
        if self.marks and not self.mt:
            raise Mistake('"marks" needs "mt", the column with the MT that they mark.', "marks")
        return self

    @model_validator(mode="after")
    def _revising_fits(self) -> Self:
        if self.ape and self.start != "mt":
            raise Mistake('"ape" corrects what the box starts with. Add "start: mt".', "ape")
        if self.ape and self.marks:
            raise Mistake('"marks" would not fit the MT once "ape" has changed it.', "marks")
        if self.pick_revise and self.prefer_terms:
            raise Mistake('pick and revise cannot prefer terms. Add "prefer_terms: false".')
        if self.pick_revise and (self.suggests or self.mt or self.start != "mt"):
            problem = (
                "pick and revise starts from the engine's own MT, and cannot go with suggestions. "
                'Use the preset PR, without "start", "mt" and "display".'
            )
            raise Mistake(problem)
        if not self.suggest_picks and not self.pick_revise:
            raise Mistake('"suggest_picks" needs the preset PR. Remove it.', "suggest_picks")
        return self

    @property
    def suggests(self) -> bool:
        return self.display != "none"

    @property
    def in_box(self) -> bool:
        """Whether the engine writes its continuation into the box."""
        return self.display == "inline" or (self.suggests and self.start == "mt")

    @property
    def opens_rewritten(self) -> bool:
        """Whether the engine may replace the box's text before the first key, having learned."""
        return self.in_box and self.start == "mt" and self.mt is None and self.ape is None

    @property
    def asks_engine(self) -> bool:
        """Whether an engine is at work while the participant is."""
        return self.suggests or self.pick_revise or self.phrase_options or self.other_wordings

    @property
    def needs_engine(self) -> bool:
        return self.asks_engine or (self.start == "mt" and self.mt is None)

    @property
    def features(self) -> set[Feature]:
        """What the engine must support."""
        needs: dict[Feature, bool] = {
            "alternatives": self.alternatives > 1 or self.other_wordings,
            "rejection": self.rejection,
            "confidence": self.confidence or self.horizon,
            "alignment": self.alignment,
            "learning": self.learning != "off",
            "revising": self.pick_revise,
        }
        return {feature for feature, needed in needs.items() if needed}
