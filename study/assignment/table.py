"""An explicit assignment: the table that `tprlab plan` prints, read back."""

from collections import defaultdict
from pathlib import Path

import regex

from ...texts.errors import located
from ...texts.segments import clean_text
from ...texts.spelling import check_spelling
from ...texts.tables import Row, read_table
from ..design import Design, TableSlot, Task
from ..protocol.model import MAX_PARTICIPANTS
from ..protocol.settings import Mistake, require_defined
from ..protocol.steps import Tasks


def read_assignment(path: Path, design: Design) -> list[TableSlot]:
    rows: dict[str, list[Row]] = defaultdict(list)
    for row in read_table(path, required=["participant", "document", "condition"]):
        cells = {name: clean_text(cell) for name, cell in row.cells.items()}
        rows[cells["participant"]].append(Row(row.line, cells))
    if len(rows) > MAX_PARTICIPANTS:
        raise located(path, None, f"the limit is {MAX_PARTICIPANTS:,} participants.")
    check_spelling(path, "participant", list(rows), [own[0].line for own in rows.values()])
    slots = [_slot(path, design, name, own) for name, own in rows.items()]
    for group in design.protocol.groups:
        if all(slot.group != group for slot in slots):
            who = f' in the group "{group}"' if group else ""
            raise located(path, None, f"there is no participant{who}. Add a row for each task.")
    return slots


def _slot(path: Path, design: Design, name: str, rows: list[Row]) -> TableSlot:
    group = rows[0].cells.get("group", "")
    placed: dict[int, Task] = {}
    for row in rows:
        try:
            if not regex.fullmatch(r"\w[\w .-]{0,39}", name):
                raise Mistake('give each row a "participant": a short code such as P01.')
            if row.cells.get("group", "") != group:
                raise Mistake(f'{name} is in the group "{group}" above. Choose one group.')
            position = whole_number(row.cells.get("position", str(len(placed) + 1)))
            if position is None or position in placed:
                raise Mistake(f'each task of {name} needs its own "position": 1, 2, 3 and so on.')
            task = _task(design, group, row)
            for other in placed.values():
                if other.document == task.document and set(other.segments) & set(task.segments):
                    raise Mistake(f'{name} would see "{task.document}" twice. Remove one row.')
        except Mistake as mistake:
            raise located(path, row.line, str(mistake)) from None
        placed[position] = task
    tasks = [placed[position] for position in sorted(placed)]
    numbers = [_steps_by_document(design, group)[task.document] for task in tasks]
    if numbers != sorted(numbers):
        problem = f"the order of {name}'s documents must follow the protocol's steps."
        raise located(path, rows[0].line, problem)
    return TableSlot(participant=name, group=group, tasks=tasks)


def _steps_by_document(design: Design, group: str) -> dict[str, int]:
    return {
        document: number
        for number, step in enumerate(design.protocol.steps_of(group))
        if isinstance(step, Tasks)
        for document in step.tasks.documents
    }


def _task(design: Design, group: str, row: Row) -> Task:
    document, condition = row.cells["document"], row.cells["condition"]
    require_defined(group, design.protocol.groups, 'the column "group" has')
    require_defined(condition, design.protocol.conditions, "this row uses the condition")
    require_defined(document, _steps_by_document(design, group), "this row's task has the document")
    length = len(design.document(group, document))
    # Two columns, since a spreadsheet would turn "1-5" into a date.
    first, last = (
        row.cells.get("first_segment") or "1",
        row.cells.get("last_segment") or f"{length}",
    )
    start, end = whole_number(first), whole_number(last)
    if not (start and end and start <= end <= length):
        raise Mistake(f'"{document}" has segments 1 to {length}, not {first} to {last}.')
    return Task(document=document, condition=condition, first=start, last=end)


def whole_number(cell: str) -> int | None:
    """A spreadsheet may have written 2 as 2.0 or 2,00."""
    match = regex.fullmatch(r"(\d{1,9})(?:[.,]00?)?", cell)
    return int(match[1]) if match else None
