"""Sent forms as tidy tables: the answers, the choices offered, and the scores of scales."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import regex

from ...study.protocol.forms import Form, Item
from ..tables import typed_table
from .scales import SCORING

Answer = tuple[str | None, float | None]
"""One row's `answer` and `value`."""

_ABOUT = {
    "study": "str",
    "simulated": bool,
    **dict.fromkeys(["participant", "group", "session", "condition", "document"], "str"),
    "segment": float,
    "step": int,
    "form": "str",
}
_QUESTION = dict.fromkeys(["question", "question_text", "type"], "str")
_ANSWER = {"answer": "str", "value": float}


@dataclass(frozen=True, slots=True)
class Response:
    """One form as one participant sent it."""

    about: dict[str, Any]
    form: Form
    conditions: set[str]
    """The conditions that it can be about."""
    answers: dict[str, Any]
    """By item, for those that were shown."""


def tidy_answers(responses: Sequence[Response]) -> pd.DataFrame:
    """A row for each answer, and for each option of a multiple choice or a ranking."""
    rows = []
    for response in responses:
        for item in (item for item in response.form.items if item.id in response.answers):
            given = response.answers[item.id]
            status, answers = _read(item, given)
            head = response.about | _question(item) | {"condition": _condition(response, item)}
            rows += [
                head | {"answer": answer, "value": value, "answer_status": status}
                for answer, value in answers
            ]
    return typed_table(rows, _ABOUT | _QUESTION | _ANSWER | {"answer_status": "str"})


def list_choices(responses: Sequence[Response]) -> pd.DataFrame:
    """All that could be chosen, so that a count can be zero."""
    forms = {id(response.form): response for response in responses}
    rows = [
        response.about | _question(item) | {"answer": answer, "value": value}
        for response in forms.values()
        for item in response.form.items
        for answer, value in choices_of(item)
    ]
    table = typed_table(rows, {"study": "str", "form": "str"} | _QUESTION | _ANSWER)
    return table.drop_duplicates(ignore_index=True)


def score_scales(responses: Sequence[Response]) -> pd.DataFrame:
    """A row for each form with a standard scale. Only a complete one has a score."""
    rows = []
    for response in responses:
        if scale := response.form.scale:
            items, answers = response.form.items, response.answers
            complete = all(_is_valid(item, answers.get(item.id)) for item in items)
            score = SCORING[scale]([answers[item.id] for item in items]) if complete else None
            condition = _condition(response, items[0])
            rows.append(response.about | {"condition": condition, "scale": scale, "score": score})
    return typed_table(rows, _ABOUT | {"scale": "str", "score": float})


def _question(item: Item) -> dict[str, str]:
    return {"question": item.id, "question_text": item.text, "type": item.type}


def _condition(response: Response, item: Item) -> str | None:
    """The condition that an item is about, if it is just one."""
    conditions = response.conditions & set(item.conditions or response.conditions)
    return next(iter(conditions)) if len(conditions) == 1 else None


def choices_of(item: Item) -> list[Answer]:
    if item.type == "likert":
        labels = item.options or item.choices
        if item.ends and not item.options:
            labels = [f"1: {item.ends[0]}", *labels[1:-1], f"{item.points}: {item.ends[1]}"]
        return [(label, point) for point, label in enumerate(labels, start=1)]
    return [(option, None) for option in item.choices]


def range_of(item: Item) -> object:
    """Answers to versions of a question can be pooled only where this is the same."""
    return item.type, item.points, len(item.options), item.min, item.max


def _read(item: Item, given: Any) -> tuple[str, list[Answer]]:
    if given is None or given == [] or (isinstance(given, str) and not given.strip()):
        return "skipped", [(None, None)]
    if not _is_valid(item, given):
        return "invalid", [(json.dumps(given), None)]
    match item.type:
        case "likert":
            return "answered", [choices_of(item)[int(given) - 1]]
        case "slider" | "number":
            return "answered", [(None, float(given))]
        case "ranking":
            return "answered", [(option, rank) for rank, option in enumerate(given, start=1)]
        case "multiple":
            return "answered", [(option, None) for option in item.options if option in given]
        case _:
            # JSON can hold half of a surrogate pair, which no file can.
            return "answered", [(regex.sub(r"\p{Cs}", "\ufffd", given), None)]


def _is_valid(item: Item, given: Any) -> bool:
    is_number = type(given) in (int, float) and abs(given) <= sys.float_info.max
    match item.type:
        case "likert":
            return is_number and given in range(1, item.points + 1)
        case "slider" | "number":
            above = is_number and (item.min is None or given >= item.min)
            return above and (item.max is None or given <= item.max)
        case "single":
            return given in item.options
        case "multiple" | "ranking":
            offered = isinstance(given, list) and all(each in item.options for each in given)
            return offered and len(set(given)) == len(given)
        case "text":
            return isinstance(given, str)
