"""What the editor records. docs/events.md says what each kind of event holds.

Offsets count code points, as Python does; the editor converts from UTF-16.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_TEXT = 20_000
"""The most characters that the box can hold."""
MAX_BATCH = 2_000

Kind = Literal[
    "load",
    "begin",
    "finish",
    "open",
    "confirm",
    "leave",
    "key",
    "edit",
    "caret",
    "mouse",
    "copy",
    "focus",
    "learned",
    "ask",
    "suggestion",
    "dismiss",
    "failure",
    "pick",
    "options",
    "cycle",
    "query",
    "result",
    "term",
    "steered",
    "answer",
    "submit",
    "notice",
]

Count = Annotated[int, Field(ge=0, lt=2**31)]
Text = Annotated[str, Field(max_length=5 * MAX_TEXT)]  # An IME can overrun the box.
Name = Annotated[str, Field(max_length=200)]


class Event(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    seq: Count
    """Counts from 1 within a page load, without gaps."""
    time: float
    """Milliseconds on the page load's steady clock."""
    wall: float
    """The same moment on the participant's wall clock, in milliseconds since 1970."""
    kind: Kind
    step: Count | None = None
    segment: Count | None = None
    visit: Count | None = None
    """The `seq` of the visit's opening."""
    field: Name | None = None
    origin: Name | None = None
    offset: Count | None = None
    end: Count | None = None
    removed: Text | None = None
    inserted: Text | None = None
    text: Text | None = None
    ref: Count | None = None
    """The `seq` of the event that this one answers or belongs to."""
    detail: dict[str, Any] | None = None


class Batch(BaseModel):
    """Events of one page load. A batch is numbered by its first event."""

    load: Count
    events: list[Event] = Field(max_length=MAX_BATCH)
