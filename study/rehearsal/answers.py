"""A simulated participant's answers to a form: possible ones, chosen by chance."""

from typing import Any

from ..protocol.forms import Item
from .habits import Habits


def answer_form(items: list[Item], habits: Habits) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    leaning = habits.chance.uniform(0.3, 0.8)
    for item in items:
        if all(_meets(answers.get(other), wanted) for other, wanted in item.show_if.items()):
            left_open = not item.required and habits.happens(0.5)
            answers[item.id] = None if left_open else _answer(item, habits, leaning)
    return answers


def _meets(answer: Any, wanted: list[str]) -> bool:
    return any(str(each) in wanted for each in (answer if isinstance(answer, list) else [answer]))


def _answer(item: Item, habits: Habits, leaning: float) -> Any:
    chance = habits.chance
    share = min(1, max(0, chance.gauss(leaning, 0.22)))
    match item.type:
        case "likert":
            return 1 + round(share * (item.points - 1))
        case "single":
            return chance.choice(item.options)
        case "multiple":
            chosen = chance.sample(item.options, chance.randint(1, len(item.options)))
            return [option for option in item.options if option in chosen]
        case "ranking":
            return chance.sample(item.options, len(item.options))
        case "slider" | "number":
            low = item.min if item.min is not None else min(0, (item.max or 1) - 1)
            high = item.max if item.max is not None else low + 30
            step = item.step or 1
            return low + step * int(share * (high - low) / step)
        case "text":
            return "This is a simulated participant's answer."
