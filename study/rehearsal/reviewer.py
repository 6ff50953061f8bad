"""A simulated reviewer. It sees only what a real one would, and judges by chance."""

from ...texts.words import count_words
from .habits import Habits
from .hands import Hands
from .page import Json, Page


def review(page: Page, habits: Habits, shown: Json) -> None:
    step = page.where["step"]
    for card in shown["cards"]:
        reading = habits.about(habits.reading_ms * count_words(" ".join(card["texts"])) * 2)
        if shown["kind"] == "revision":
            (text,) = card["texts"]
            hands = Hands(page, habits, {}, {"number": card["number"], "start": text})
            page.wait(reading)
            hands.write(habits.slip(text) if habits.happens(_badness(text)) else text)
            hands.confirm()
            continue
        page.where = {"step": step, "segment": card["number"], "visit": page.seq + 1}
        page.record("open")
        page.wait(reading)
        answers = _judge(card, shown, habits)
        for name, value in answers.items():
            page.wait(habits.about(1_500))
            page.record("answer", field=name, detail={"value": value})
        page.record("submit", field=shown["kind"], detail={"answers": answers})
        page.where = {"step": step}


def _badness(text: str) -> float:
    """From 0 to 1, and the same for every reviewer, so that they agree more than by chance."""
    return Habits.draw(text).chance.random()


def _judge(card: Json, shown: Json, habits: Habits) -> Json:
    chance = habits.chance

    def seen(text: str) -> float:
        return min(1, max(0, chance.gauss(_badness(text), 0.15)))

    if shown["kind"] == "preference":
        lead = seen(card["texts"][1]) - seen(card["texts"][0])
        return {"preference": "tie" if abs(lead) < 0.15 else "first" if lead > 0 else "second"}
    (text,) = card["texts"]
    if shown["kind"] == "rating":
        top = shown["points"]
        return {scale: top - round(seen(text) * (top - 1)) for scale in shown["scales"]}
    tokens = card["tokens"]["target"]
    faulty = Habits.draw(text).chance.sample(tokens, min(len(tokens), round(seen(text) * 3)))
    categories = [name for _, names in shown["categories"] for name, _ in names]
    return {
        "errors": [
            {"side": "target", "start": start, "end": end}
            | {"category": chance.choice(categories)}
            | {"severity": chance.choice(shown["severities"][:2])[0]}
            for start, end in faulty
        ]
    }
