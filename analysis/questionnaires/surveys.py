"""Questionnaires filled in elsewhere: exports of Qualtrics and Google Forms, or any table."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ...study.protocol.analysis import Survey
from ...study.protocol.forms import Form, Item
from ...study.protocol.settings import nearest
from ...texts.errors import located, quote_all
from ...texts.headers import HeaderTest, column_name
from ...texts.segments import clean_text
from ...texts.spelling import as_label
from ...texts.tables import Row, read_records, read_rows
from ..identifying import identifies, is_identifying
from ..statistics.numbers import as_numbers
from .answers import Response

MAX_CHOICES = 12
MAX_CHOICE_LENGTH = 120
MAX_POINTS = 11
MIN_ID_LENGTH = 5

# What the programs add to the answers.
_NO_QUESTION = re.compile(
    r"column_\d+|condition|timestamp|zeitstempel|horodateur|marca_temporal|(session|study)_?id"
)
# In any other table, "Status" or "V1" may well be a question.
_OF_QUALTRICS = re.compile(
    r"(start|end|recorded)_?date|status|progress|duration_\(in_seconds\)|finished"
    r"|response_?(id|set|type)|external_?(data_?)?reference|v([1-9]|10)"
    r"|distribution_?channel|user_?language|q_recaptchascore|q\d.*_topics"
)
_TRIALS = {"1", "2", "9", "17", "survey preview", "survey test"}
"""Qualtrics's `Status` of a response that the researcher made up."""
_TICKS = re.compile(r";|,(?=[^\s\d])")
"""Between ticked options: Google Forms writes a semicolon, and Qualtrics a comma with no space."""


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
        known = quote_all(headings.values())
        problem = f'no column "{participant}" names the participant. Say which does: {known}.'
        raise located(path, None, problem)
    if wordings is not headings:
        status = "status" if "status" in headings else "v7"
        rows = [row for row in rows if row.cells.get(status, "").lower() not in _TRIALS]
    is_qualtrics = wordings is not headings or {"startdate", "enddate"} <= set(headings)
    questions = {
        name: (heading, wordings[name] or heading)
        for name, heading in headings.items()
        if name != column
        and not any(
            _NO_QUESTION.fullmatch(each) or is_identifying(each)
            for each in (name, column_name(wordings[name]))
        )
        and not (is_qualtrics and _OF_QUALTRICS.fullmatch(name))
    }
    return Export(questions, rows, column)


def _headings(path: Path, is_header: HeaderTest) -> dict[str, str]:
    """As they are written, by the name of their column."""
    _, cells = read_records(path, is_header)[0] or (0, [])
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
        written = clean_text(row.cells.get("condition", ""))
        if person := people.get(clean_text(row.cells[export.participant]).casefold()):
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
    columns = {name: [clean_text(row.cells[name]) for row in rows] for name in export.questions}
    ids = _recruitment_ids(people)
    private = [name for name, cells in columns.items() if identifies(cells, ids)]
    points = _points(path, survey, columns)
    read = [
        _question(*export.questions[name], cells, survey.labels, points[name])
        for name, cells in columns.items()
        if name not in private
    ]
    form = Form.model_construct(items=[item for item, _ in read])
    responses = [
        Response(
            person | {"step": -1, "form": path.stem},
            form,
            {condition} - {""},
            {item.id: answers[place] for item, answers in read},
        )
        for place, ((_, condition), (person, _)) in enumerate(latest.items())
    ]
    notes = list(_notes(path, strangers, len(export.rows) - len(rows) - len(strangers)))
    notes += [
        f'{path.name}: "{export.questions[name][0]}" is not read, since it holds recruitment ids '
        "or e-mail addresses."
        for name in private
    ]
    unscaled = [
        item.id
        for item, _ in read
        if item.type == "number"
        and not survey.points
        and _are_points(columns[column_name(item.id)], MAX_POINTS)
    ]
    if unscaled:
        notes.append(
            f"{path.name} does not say where a scale ends, so {quote_all(unscaled[:5])}"
            f"{' and more' * (len(unscaled) > 5)} count as plain numbers. For Likert points, give "
            '"points", or --survey-points.'
        )
    return responses, notes


def _points(path: Path, survey: Survey, columns: Mapping[str, list[str]]) -> dict[str, int]:
    """The end of each question's scale, or 0. The highest answer need not be it."""
    stated = {column_name(name): count for name, count in survey.points.items()}
    if unknown := sorted(stated.keys() - columns.keys() - {"*"}):
        remedy = nearest(unknown[0], columns)
        raise located(path, None, f'"points" names no question "{unknown[0]}". {remedy}')
    usual = stated.pop("*", 0)
    return {name: usual * _are_points(cells, usual) for name, cells in columns.items()} | stated


def _are_points(cells: list[str], end: int) -> bool:
    numbers = as_numbers(pd.Series(cells))
    return numbers is not None and set(numbers.dropna()) <= set(range(1, end + 1))


def _recruitment_ids(people: Mapping[str, dict[str, Any]]) -> set[str]:
    return {
        name
        for name, person in people.items()
        # A short id, such as 3, is as likely to be an answer.
        if len(name) >= MIN_ID_LENGTH and not person["participant"].casefold().endswith(name)
    }


def _notes(path: Path, strangers: list[int], repeats: int) -> Iterator[str]:
    if strangers:
        lines = ", ".join(map(str, strangers[:20])) + " and more" * (len(strangers) > 20)
        yield f"{path.name}: rows that name no participant are left out, at line {lines}."
    if repeats:
        yield f"{path.name}: rows left out for a later one by the same participant: {repeats}."


def _options(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _TICKS.split(text)))))


def _question(
    name: str, text: str, cells: list[str], labels: list[str], end: int
) -> tuple[Item, list[Any]]:
    """An export does not say what kind of question each is, so its answers must."""

    def item(kind: Any, **settings: Any) -> Item:
        return Item.model_construct(id=name, text=text, type=kind, **settings)

    given = list(filter(None, cells))
    if not given:
        return item("text"), cells
    points = {as_label(label): point for point, label in enumerate(labels, start=1)}
    if all(as_label(answer) in points for answer in given):
        answers = [points.get(as_label(cell)) for cell in cells]
        return item("likert", options=labels, points=len(labels)), answers
    if (numbers := as_numbers(pd.Series(cells))) is not None:
        # A mark such as "n/a" is kept, and counted as invalid.
        answers = [c if math.isnan(n) else n for c, n in zip(cells, numbers.tolist(), strict=True)]
        return item("likert", points=end) if end else item("number"), answers
    ticked = Counter(option for answer in given for option in _options(answer))
    # A semicolon in a sentence parts nothing that anyone else wrote.
    several = any(ticked[o] > 1 for a in given if _TICKS.search(a) for o in _options(a))
    if several and _are_choices(ticked):
        return item("multiple", options=list(ticked)), list(map(_options, cells))
    if _are_choices(chosen := Counter(given)):
        return item("single", options=list(chosen)), cells
    return item("text"), cells


def _are_choices(counts: Counter[str]) -> bool:
    """Choices recur, but for a few written in under "other". Free text hardly does."""
    few = len(counts) <= max(min(MAX_CHOICES, 0.75 * counts.total()), counts.total() / 3)
    return few and all(len(option) <= MAX_CHOICE_LENGTH for option in counts)
