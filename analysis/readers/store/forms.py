"""The questionnaires that participants sent, and what each was about."""

import json
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from ....study.assignment.schedule import conditions_at
from ....study.design import Design
from ....study.protocol.forms import Form, Item
from ...questionnaires.answers import Response, range_of
from ...replay import texts_or_none
from .roster import Person


def forms_told_apart(designs: Mapping[int, Design]) -> dict[tuple[int, str], Form]:
    """By version and name. A question that has since had other answers to choose from, such as 7
    points for 5, says so in its wording, by which all summaries keep questions apart."""
    forms = {
        (version, name): form
        for version in sorted(designs)
        for name, form in designs[version].protocol.forms.items()
    }
    asked = [(*key, item) for key, form in forms.items() for item in form.items]
    newest = {(name, item.id): range_of(item) for _, name, item in asked}
    until = {(name, item.id, range_of(item)): version for version, name, item in asked}

    def marked(name: str, item: Item) -> Item:
        if range_of(item) == newest[name, item.id]:
            return item
        mark = f"(until version {until[name, item.id, range_of(item)]} of the protocol)"
        return item.model_copy(update={"text": f"{item.text} {mark}"})

    return {
        key: form.model_copy(update={"items": [marked(key[1], item) for item in form.items]})
        for key, form in forms.items()
    }


def find_responses(people: Sequence[Person], events: pd.DataFrame) -> Iterator[Response]:
    """Where a form was sent twice, the last one counts."""
    submits = events[events["kind"] == "submit"]
    places = zip(*(submits[name].tolist() for name in ("person", "step", "segment")), strict=True)
    forms, details = (texts_or_none(submits[name]) for name in ("field", "detail"))
    latest: dict[tuple[int, int, int], dict] = {}
    for (number, step, segment), form, detail in zip(places, forms, details, strict=True):
        person = people[number]
        if not 0 <= step < len(person.schedule) or not form or form != person.schedule[step].form:
            continue
        in_task = person.schedule[step].kind == "task"
        answers = json.loads(detail).get("answers") if detail else {}
        if isinstance(answers, dict) and (not in_task or segment in person.segments_at(step)):
            latest[number, step, segment if in_task else -1] = answers
    for (number, step, segment), answers in latest.items():
        yield _response(people[number], step, segment, answers)


def _response(person: Person, step: int, segment: int, answers: dict) -> Response:
    stage = person.schedule[step]
    own_steps = [each for each in person.tasks if person.schedule[each].task == stage.task]
    about = person.columns | {
        "session": person.session(own_steps[0]) if own_steps else None,
        "document": stage.task and stage.task.document,
        "segment": segment if segment >= 0 else None,
        "step": step,
        "form": stage.form,
    }
    form = person.study.forms[person.record.version, stage.form or ""]
    return Response(about, form, conditions_at(person.schedule, stage), answers)
