"""The questionnaires that participants sent, and what each was about."""

import json
from collections.abc import Iterator, Sequence

import pandas as pd

from ....study.assignment.schedule import conditions_at
from ...questionnaires.answers import Response
from ...replay import texts_or_none
from .roster import Person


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
    form = person.design.protocol.forms[stage.form or ""]
    return Response(about, form, conditions_at(person.schedule, stage), answers)
