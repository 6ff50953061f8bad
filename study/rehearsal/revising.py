"""A simulated participant who picks and revises a few phrases, and post-edits the rest."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from ...engines.revising.changes import Change
from .habits import differences
from .hands import Hands
from .page import Json, RefusedError

MOST_CYCLES = 3


def pick_and_revise(hands: Hands, wanted: str) -> None:
    try:
        shown = _ask(hands, "phrases", {})
        for _ in range(MOST_CYCLES):
            wrong = list(_wrong_phrases(shown["translation"], wanted))
            if not wrong:
                break
            suggested = shown["suggested"] if hands.settings["suggest_picks"] else None
            number = suggested if suggested in wrong else hands.habits.chance.choice(wrong)
            shown = _cycle(hands, shown["translation"], number, wanted, number == suggested)
    except RefusedError:
        hands.page.traffic.failed_suggestions += 1
        hands.record("failure", origin="engine")


def _wrong_phrases(translation: Json, wanted: str) -> Iterator[int]:
    changes = differences(translation["text"], wanted)
    for number, phrase in enumerate(translation["phrases"]):
        start, end = phrase["target"]
        if phrase["state"] == "open" and any(a < end and start < b for a, b, _ in changes):
            yield number


def _cycle(hands: Hands, translation: Json, number: int, wanted: str, suggested: bool) -> Json:
    page, habits = hands.page, hands.habits
    side = habits.chance.choice(["source", "target"])
    start, end = translation["phrases"][number][side]
    page.wait(habits.about(2_000, 0.6))
    hands.record("mouse", origin="pick")
    pick = hands.record("pick", origin=side, offset=start, end=end)
    hands.select(*translation["phrases"][number]["target"])
    question = {"translation": translation, "side": side, "span": [start, end]}
    answer = _ask(hands, "pick", question, awaited=True)
    base = {"translation": answer["translation"], "picked": answer["picked"]}
    phrase = answer["translation"]["phrases"][answer["picked"]]
    start, end = phrase["target"]
    detail = {"source": phrase["source"], "options": [text for text, _ in answer["options"]]}
    options = hands.record("options", ref=pick, offset=start, end=end, detail=detail)
    page.wait(habits.about(habits.reading_ms * (1 + len(answer["options"]) / 2)))

    changes = [Change(*change) for _, change in answer["options"]]
    distances = [Indel.distance(change.applied(hands.text), wanted) for change in changes]
    typed = _wording(hands.text, start, end, wanted)
    by_hand = Indel.distance(Change(start, end, typed).applied(hands.text), wanted)
    chosen: Json = {}
    if distances and min(distances) <= by_hand:
        chosen = {"rank": distances.index(min(distances)) + 1}
        hands.record("mouse", origin="accept")
        hands.put(*changes[chosen["rank"] - 1], origin="accept", ref=options)
    else:
        hands.type_over(start, end, typed)
        page.wait(habits.gap())
        hands.record("key", text="Enter", origin="command")

    result = _ask(hands, "revise", base, awaited=True)
    for change in reversed(result["changes"]):
        hands.put(*change, origin="system")
    detail = chosen | {"suggested": suggested, "translation": result["translation"]}
    hands.record("cycle", origin="option" if chosen else "typed", ref=pick, detail=detail)
    page.wait(habits.about(habits.reading_ms * (2 + 3 * len(result["changes"]))))
    return result


def _wording(text: str, start: int, end: int, wanted: str) -> str:
    """The words of the wanted text that come closest to it in the place of this stretch."""
    words = wanted.split()
    runs = [words[first : first + size] for first in range(len(words)) for size in (1, 2, 3)]
    others = [each for each in map(" ".join, runs) if each != text[start:end]]
    return min(
        others,
        key=lambda each: Indel.distance(text[:start] + each + text[end:], wanted),
        default="",
    )


def _ask(hands: Hands, call: str, body: Json, *, awaited: bool = False) -> Json:
    if awaited:
        hands.record("ask")
    answer, ms = hands.page.timed(call, hands.place | body | {"text": hands.text})
    if awaited:
        hands.page.traffic.suggestion_ms.append(ms)
        hands.page.now += ms
    return answer
