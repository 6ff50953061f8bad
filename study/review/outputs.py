"""Systems' outputs from a table: a row for each output, or a column for each system."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...engines.limits import MAX_SOURCE
from ...texts.cells import unguarded
from ...texts.errors import located
from ...texts.headers import column_name
from ...texts.segments import clean_text
from ...texts.spelling import check_spelling, without_typography
from ...texts.tables import Row, read_rows, read_table
from ..assignment.table import whole_number
from .texts import Text, blinded

MAX_OUTPUTS = 20_000

# The later names are those of the segments.csv that `analyze` writes.
_SYSTEM = ("system", "condition")
_OUTPUT = ("output", "translation", "final_text")
_AUTHOR = ("author", "participant")


def read_outputs(path: Path, systems: Sequence[str]) -> list[Text]:
    """`systems` names the columns of outputs, where there is no row for each."""
    rows = read_table(path, required=["source", *systems]) if systems else _long_rows(path)
    if not rows:
        raise located(path, None, "the table has no outputs below its header.")
    if (count := len(rows) * max(len(systems), 1)) > MAX_OUTPUTS:
        raise located(path, None, f"there are {count:,} outputs; the limit is {MAX_OUTPUTS:,}.")
    lines = [row.line for row in rows]
    for names in (_SYSTEM, _AUTHOR, ["document"]):
        check_spelling(path, names[0], [_cell(row, *names) for row in rows], lines)
    texts = list(_texts(path, rows, systems))
    # A reference that stood in only one system's rows would give that system away.
    references = {text.place: text.reference for text in reversed(texts) if text.reference}
    return [replace(text, reference=references.get(text.place, "")) for text in texts]


def _long_rows(path: Path) -> list[Row]:
    def is_header(names: Sequence[str]) -> bool:
        return all(set(names) & set(wanted) for wanted in (["source"], _SYSTEM, _OUTPUT))

    wanted = (
        'the columns "source", "system" and "output" (or, with a column for each system, '
        'name those as "systems" in the protocol)'
    )
    return read_rows(path, is_header=is_header, wanted=wanted)


def _cell(row: Row, *names: str) -> str:
    return clean_text(unguarded(next((row.cells[n] for n in names if n in row.cells), "")))


def _texts(path: Path, rows: list[Row], systems: Sequence[str]) -> Iterator[Text]:
    seen = Counter[tuple[str, ...]]()
    numbers: dict[str, dict[tuple[str, int], int]] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        source, document = blinded(_cell(row, "source")), _cell(row, "document")
        # Each system's rows may have come from another program, with quotes of its own.
        source = spellings.setdefault(without_typography(source), source)
        author, reference = _cell(row, *_AUTHOR), blinded(_cell(row, "reference"))
        outputs = {name: _cell(row, column_name(name)) for name in systems}
        for system, output in (outputs or {_cell(row, *_SYSTEM): _cell(row, *_OUTPUT)}).items():
            if problem := _problem(source, system, blinded(output)):
                raise located(path, row.line, problem)
            # A sentence may come twice in a document, and is then two segments.
            seen[document, source, system, author] += 1
            own = numbers.setdefault(document, {})
            number = own.setdefault((source, seen[document, source, system, author]), len(own) + 1)
            stated = whole_number(_cell(row, "segment"))
            number = number if stated is None else stated
            yield Text(document, number, source, system, author, blinded(output), reference)


def _problem(source: str, system: str, output: str) -> str:
    if not source:
        return "this row has no source. Repeat the source in each of its rows."
    if not system:
        return "this row does not name its system."
    if not output:
        # Leaving it out in silence would flatter the system.
        return f'"{system}" has no output here. If it gave none, write "(no translation)".'
    if max(len(source), len(output)) > MAX_SOURCE:
        return f"a text is over {MAX_SOURCE:,} characters long. Split it."
    return ""
