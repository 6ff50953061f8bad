"""Questionnaires filled in elsewhere: exports of Qualtrics and Google Forms, or any table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...study.protocol.analysis import Survey
from ...study.protocol.forms import Form, Item
from ...texts.delimited import read_delimited
from ...texts.errors import located
from ...texts.headers import HeaderTest, column_name
from ...texts.tables import WORKBOOK_SUFFIXES, Row, read_rows
from .answers import Response

MAX_CHOICES = 12
MAX_CHOICE_LENGTH = 120
MAX_POINTS = 11

# What the programs add to the answers. Much of it would identify a participant.
_NO_QUESTION = re.compile(
    r"(start|end|recorded)_?date|status|ip_?address|progress|duration_\(in_seconds\)|finished"
    r"|response_?(id|set|type)|recipient.*|external_?(data_?)?reference|location.*|v([1-9]|10)"
    r"|distribution_?channel|user_?language|q_recaptchascore|.*_topics|column_\d+|condition"
    r"|timestamp|zeitstempel|horodateur|marca_temporal|username|(your_|full_)?name"
    r"|.*\be_?mail(_?address)?|adresse_e_mail|e_mail_adresse|dirección_de_correo_electrónico"
)
_TRIALS = {"1", "2", "9", "17", "survey preview", "survey test"}
"""Qualtrics's `Status` of a response that the researcher made up."""
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]+|,[0-9]{1,2})?")


@dataclass(frozen=True)
class Export:
    questions: dict[str, tuple[str, str]]
    """Each column's id and wording."""
    rows: list[Row]
    participant: str
    """The column that names them."""


def read_export(path: Path, participant: str) -> Export:
    wanted = column_name(participant)

    def is_header(names: Sequence[str]) -> bool:
        return wanted in names or "v1" in names or {"startdate", "enddate"} <= set(names)

    rows = read_rows(
        path, is_header=is_header, wanted=f'the column "{participant}", which names the participant'
    )
    wordings = headings = _headings(path, is_header)
    # Qualtrics words its questions in a second header, and since 2016 has a third for itself.
    marked = [
        n for n, row in enumerate(rows[:2]) if any("ImportId" in c for c in row.cells.values())
    ]
    if rows and (marked == [1] or rows[0].cells.get("v1", "").lower() == "responseid"):
        wordings = rows[0].cells
    rows = rows[max([*marked, -(wordings is headings)]) + 1 :]
    by_wording = {column_name(text): name for name, text in wordings.items()}
    column = wanted if wanted in headings else by_wording.get(wanted)
    if column is None:
        known = ", ".join(f'"{heading}"' for heading in headings.values())
        problem = f'no column "{participant}" names the participant. Say which does: {known}.'
        raise located(path, None, problem)
    if wordings is not headings:
        status = "status" if "status" in headings else "v7"
        rows = [row for row in rows if row.cells.get(status, "").lower() not in _TRIALS]
    questions = {
        name: (heading, wordings[name] or heading)
        for name, heading in headings.items()
        if name != column and not _NO_QUESTION.fullmatch(name)
    }
    return Export(questions, rows, column)


def _headings(path: Path, is_header: HeaderTest) -> dict[str, str]:
    """As they are written, by the name of their column."""
    read = read_delimited
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from ...texts.workbooks import read_workbook as read
    _, cells = read(path, is_header)[0] or (0, [])
    return {column_name(cell): " ".join(cell.split()) for cell in cells if column_name(cell)}


def join(
    export: Export, survey: Survey, people: Mapping[str, dict[str, Any]], conditions: Sequence[str]
) -> tuple[list[Response], list[str]]:
    """The responses of `people`, who are by casefolded name; and what to tell the user."""
    path = Path(survey.file)
    spellings = {name.casefold(): name for name in conditions}
    latest: dict[tuple[str, str], tuple[dict[str, Any], Row]] = {}
    strangers = []
    for row in export.rows:
        written = row.cells.get("condition", "")
        if person := people.get(row.cells[export.participant].casefold()):
            condition = spellings.get(written.casefold(), written)
            latest[person["participant"], condition] = person, row
        else:
            strangers.append(row.line)
    if export.rows and not latest:
        problem = (
            f'no value in the column "{export.participant}" is a participant, such as '
            f'"{next((each["participant"] for each in people.values()), "P01")}". '
            "Name the column that has their codes."
        )
        raise located(path, export.rows[0].line, problem)

    rows = [row for _, row in latest.values()]
    items = {
        name: _item(*question, [row.cells[name] for row in rows if row.cells[name]], survey.labels)
        for name, question in export.questions.items()
    }
    form = Form.model_construct(items=list(items.values()))
    responses = [
        Response(
            person | {"step": -1, "form": path.stem},
            form,
            {condition} - {""},
            {item.id: _answer(item, row.cells[name]) for name, item in items.items()},
        )
        for (_, condition), (person, row) in latest.items()
    ]
    return responses, list(_notes(path, strangers, len(export.rows) - len(rows) - len(strangers)))


def _notes(path: Path, strangers: list[int], repeats: int) -> Iterator[str]:
    if strangers:
        lines = ", ".join(map(str, strangers[:20])) + " and more" * (len(strangers) > 20)
        yield f"{path.name}: rows that name no participant are left out, at line {lines}."
    if repeats:
        yield f"{path.name}: rows left out for a later one by the same participant: {repeats}."


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _options(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(";")))))


def _item(name: str, text: str, given: list[str], labels: list[str]) -> Item:
    """An export does not say what kind of question each is, so its answers must."""
    kind: dict[str, Any] = {"type": "text"}
    options = [option for answer in given for option in _options(answer)]
    distinct = list(dict.fromkeys(options))
    if given and {answer.casefold() for answer in given} <= {each.casefold() for each in labels}:
        kind = {"type": "likert", "options": labels, "points": len(labels)}
    elif given and all(_NUMBER.fullmatch(answer) for answer in given):
        numbers = set(map(_number, given))
        are_points = numbers <= set(range(1, MAX_POINTS + 1))
        kind = (
            {"type": "likert", "points": max(2, int(max(numbers)))}
            if are_points
            else {"type": "number"}
        )
    elif given and _are_choices(options, distinct):
        several = any(";" in answer for answer in given)
        kind = {"type": "multiple" if several else "single", "options": distinct}
    return Item.model_construct(id=name, text=text, **kind)


def _are_choices(options: list[str], distinct: list[str]) -> bool:
    """Choices recur, but for a few written in under "other". Free text hardly does."""
    few = (
        len(distinct) <= min(MAX_CHOICES, 0.75 * len(options)) or len(distinct) <= len(options) / 3
    )
    return few and all(len(option) <= MAX_CHOICE_LENGTH for option in distinct)


def _answer(item: Item, text: str) -> Any:
    if not text or item.type in ("single", "text"):
        return text
    if item.type == "multiple":
        return _options(text)
    if item.options:
        return [label.casefold() for label in item.options].index(text.casefold()) + 1
    return _number(text)
