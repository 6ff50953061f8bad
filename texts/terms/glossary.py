"""A glossary, from TBX or from a table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..cells import listed, unguarded
from ..errors import located
from ..files import check_count
from ..segment_tables import table_segments
from ..segments import Segment
from ..stems import token_texts
from .statuses import FORBIDDEN, Rendering, read_status
from .tbx import tbx_renderings

MAX_RENDERINGS = 200_000
MAX_TERM = 200

_NOTES = ("note", "notes", "definition", "comment", "comments")
_STATUSES = ("status", "usage_status", "term_status")
_XML_SUFFIXES = (".tbx", ".xml")


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    approved: tuple[str, ...]
    """Its translations, the preferred one first."""
    forbidden: tuple[str, ...] = ()
    note: str = ""


def read_glossary(path: Path, *, source: str, target: str) -> list[Term]:
    """The terms that have a translation, in the file's order."""
    read = tbx_renderings if path.suffix.lower() in _XML_SUFFIXES else _table_renderings
    renderings = list(islice(read(path, source, target), MAX_RENDERINGS + 1))
    check_count(path, len(renderings), MAX_RENDERINGS, "terms")
    for each in renderings:
        for text in (each.source, each.target):
            if len(text) > MAX_TERM or not token_texts(text):
                problem = f'"{text[:40]}" cannot be a term, which has 1 to {MAX_TERM} characters'
                raise located(path, each.line, f"{problem} and a word. Mend it or remove it.")
    if not renderings:
        problem = f'no term in "{source}" has a translation into "{target}". Add the translations.'
        raise located(path, None, problem)
    return _merged(renderings)


def is_forbidden(row: Segment) -> bool:
    return bool(row.columns) and read_status(_first_filled(row, _STATUSES)) == FORBIDDEN


def _table_renderings(path: Path, source: str, target: str) -> Iterator[Rendering]:
    for line, row in table_segments(path, source, target):
        written = _first_filled(row, _STATUSES)
        status = read_status(written)
        if status is None:
            problem = f'"{written}" is no status. Write preferred, admitted, forbidden or nothing.'
            raise located(path, line, problem)
        if row.references and not row.source:
            raise located(path, line, f'there is no source term for "{row.references[0][:60]}".')
        term, note = unguarded(row.source), _first_filled(row, _NOTES)
        for cells, standing in ((row.references, status), ([_forbidden(row)], FORBIDDEN)):
            for text in (part for cell in cells for part in listed(cell)):
                yield Rendering(line, term, text, standing, note)


def _forbidden(row: Segment) -> str:
    return _first_filled(row, ("forbidden", "deprecated"))


def _first_filled(row: Segment, names: Iterable[str]) -> str:
    return next(filter(None, map(row.columns.get, names)), "")


def _merged(renderings: list[Rendering]) -> list[Term]:
    """One term for each source. What one of its meanings approves is not forbidden."""
    by_source: dict[str, list[Rendering]] = {}
    for each in renderings:
        source = " ".join(each.source.split())
        by_source.setdefault(source if source.isupper() else source.lower(), []).append(each)
    terms = []
    for own in by_source.values():
        statuses: dict[str, int] = {}
        for each in sorted(own, key=lambda each: each.status):
            statuses.setdefault(" ".join(each.target.split()), each.status)
        terms.append(
            Term(
                " ".join(own[0].source.split()),
                tuple(text for text, status in statuses.items() if status != FORBIDDEN),
                tuple(text for text, status in statuses.items() if status == FORBIDDEN),
                " ".join(dict.fromkeys(each.note for each in own if each.note)),
            )
        )
    return terms
