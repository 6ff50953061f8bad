"""What the hands did: characters put in and taken out, keys and clicks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log
from .entry import Entry, ratio
from .gaps import own_edits

INSERTED_BY = {"typed": ["type", "compose"], "pasted": ["paste"], "accepted": ["accept"]}
KEYSTROKE_ROLES = ["text", "erase", "navigation", "acceptance", "command"]
OTHER_ROLES = ["modifier", "confirm", "composition"]

ENTRIES = [
    Entry(
        "insertions",
        "Insertions",
        "characters",
        "The characters that the participant put in. Of a composition with an IME or dead keys, "
        "only the net change counts.",
    ),
    Entry("insertions_typed", "Typed", "characters", "The insertions typed or composed."),
    Entry("insertions_pasted", "Pasted", "characters", "The insertions pasted."),
    Entry("insertions_accepted", "Accepted", "characters", "The insertions from suggestions."),
    Entry("deletions", "Deletions", "characters", "The characters that the participant took out."),
    Entry(
        "keystrokes",
        "Keystrokes",
        "keystrokes",
        "The key presses in the box, with repeats, and the suggestions accepted by mouse, but not "
        "bare modifiers or the key that confirms. A composed character counts once. Empty where "
        "keys are unknown, as with a soft keyboard or dictation.",
    ),
    Entry("keystrokes_text", "Text keys", "keystrokes", "Character keys and composed characters."),
    Entry("keystrokes_erase", "Erasing keys", "keystrokes", "Backspace and Delete."),
    Entry("keystrokes_navigation", "Navigation keys", "keystrokes", "Keys that move the caret."),
    Entry(
        "keystrokes_acceptance",
        "Accepting keys",
        "keystrokes",
        "Keys that choose or accept a suggestion, and acceptances by mouse.",
    ),
    Entry("keystrokes_command", "Command keys", "keystrokes", "Shortcuts and all other keys."),
    Entry(
        "key_presses",
        "Raw key presses",
        "presses",
        "Every key that went down in the box, with modifiers, dead keys and those of an IME.",
    ),
    Entry("mouse_acceptances", "Acceptances by mouse", "clicks", "Clicks that take a suggestion."),
    Entry(
        "mouse_actions",
        "Mouse actions",
        "clicks",
        "Clicks and drags in the box, and clicks that reject a suggestion.",
    ),
    Entry("actions", "Keystrokes and mouse actions", "actions", "Keystrokes plus mouse actions."),
    ratio(
        "actions_per_character",
        "Actions per character",
        "actions per character",
        "Keystrokes and mouse actions divided by the characters of the final text, so that arrow "
        "keys cost no more than the mouse.",
        "actions / characters",
    ),
    ratio(
        "ksr",
        "KSR",
        "keystrokes per character",
        "The keystroke ratio: keystrokes divided by the characters of the final text.",
        "keystrokes / characters",
    ),
    Entry(
        "ideal_keystrokes",
        "Ideal keystrokes",
        "keystrokes",
        "The keys that the ideal typist needs for the participant's final text, in the same "
        "condition and with the engine as it stood at the first visit.",
    ),
    ratio(
        "esr",
        "Emulated KSR",
        "keystrokes per character",
        "The KSR of an ideal typist who writes the participant's final text from left to right and "
        "always takes the offer of whole words that saves most keys. From scratch it is 1. In "
        "post-editing it counts the fewest single characters to insert and delete: a reference, "
        "not a minimum, and not to be compared with that of a condition with suggestions.",
        "ideal_keystrokes / characters",
    ),
]


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    edits = own_edits(log, "insertions", "deletions")
    yield "insertions", log.total(edits, edits["insertions"])
    yield "deletions", log.total(edits, edits["deletions"])
    for way, origins in INSERTED_BY.items():
        yield f"insertions_{way}", _inserted(log, origins)

    accepted, clicked = np.zeros(len(log.segments)), np.full(len(log.segments), np.nan)
    if log.clicks is not None:
        accepts = log.clicks["origin"] == "accept"
        accepted, clicked = log.total(log.clicks, accepts), log.total(log.clicks, ~accepts)
        yield "mouse_acceptances", accepted
        yield "mouse_actions", clicked
    if log.keys is not None:
        counts = _keystrokes(log, log.keys, accepted)
        yield from counts.items()
        yield "actions", counts["keystrokes"] + clicked


def _inserted(log: Log, origins: list[str]) -> np.ndarray:
    chosen = log.edits["origin"].isin(origins).to_numpy()
    return log.total(log.edits, log.edits["insertions"].to_numpy() * chosen)


def _keystrokes(log: Log, keys: pd.DataFrame, by_mouse: np.ndarray) -> dict[str, np.ndarray]:
    role = keys["role"]
    counts = {f"keystrokes_{kind}": log.total(keys, role == kind) for kind in KEYSTROKE_ROLES}
    counts["keystrokes_text"] += _inserted(log, ["compose"])
    counts["keystrokes_acceptance"] += by_mouse
    counts["keystrokes"] = np.sum(list(counts.values()), axis=0)
    counts["key_presses"] = log.total(keys, np.ones(len(keys)))

    unnamed = log.total(keys, ~role.isin(KEYSTROKE_ROLES + OTHER_ROLES))
    unknown = (unnamed > 0) | (_inserted(log, ["unkeyed"]) > 0)
    return {name: np.where(unknown, np.nan, count) for name, count in counts.items()}
