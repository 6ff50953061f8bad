"""Segments from a table: which columns hold the source and the references."""

import re
from collections.abc import Sequence
from pathlib import Path

from .errors import located
from .languages import choose_language, matching_languages
from .segments import Numbered, make_segment
from .tables import read_rows
from .words import base_language

# `fr_mt` and `fr_pe` are a researcher's own columns, not French as spoken in Malta and Peru.
_LANGUAGE_COLUMN = re.compile(
    r"es_pe|[a-z]{2,3}(_(hans|hant|latn|cyrl|arab))?(_(?!mt|pe|ht|id|tm)[a-z]{2}|_\d{3})?"
)
# Language codes that are far more often a researcher's abbreviation.
_ABBREVIATIONS = frozenset({"ht", "id", "mt", "no", "nr", "pe", "tm"})


def table_segments(path: Path, source: str, target: str) -> Numbered:
    """Each row's segment, with its line."""
    rows = read_rows(
        path,
        is_header=lambda names: has_source(names, source),
        wanted=f'a column "source" or "{source}"',
    )
    if not rows:
        return
    names = list(rows[0].cells)
    source_column = _source_column(path, names, source)
    names.remove(source_column)
    references = _named_references(names) or _coded_references(path, names, source_column, target)
    others = [name for name in names if name not in references]
    for row in rows:
        cells = row.cells
        translations = [cells[name] for name in references]
        columns = {name: cells[name] for name in others}
        yield row.line, make_segment(cells[source_column], translations, columns)


def has_source(names: Sequence[str], language: str) -> bool:
    return "source" in names or bool(_language_columns(names, language))


def _language_columns(names: Sequence[str], language: str) -> list[str]:
    return matching_languages(language, filter(_LANGUAGE_COLUMN.fullmatch, names))


def _source_column(path: Path, names: list[str], language: str) -> str:
    if "source" not in names:
        return choose_language(path, language, _language_columns(names, language), role="source")
    coded = _language_columns([name for name in names if name not in _ABBREVIATIONS], language)
    if coded:
        # Beside a column for each language, "source" often says where a text was published.
        problem = f'both "source" and "{coded[0]}" could hold the source text. Rename one of them.'
        raise located(path, None, problem)
    return "source"


def _named_references(names: list[str]) -> list[str]:
    for stem in ("reference", "target"):
        matches = [match for name in names if (match := re.fullmatch(rf"{stem}_?(\d*)", name))]
        if matches:
            return [match[0] for match in sorted(matches, key=lambda match: int(match[1] or 0))]
    return []


def _coded_references(path: Path, names: list[str], source_column: str, language: str) -> list[str]:
    plain = [name for name in names if name not in _ABBREVIATIONS]
    if source_column == "source":
        codes = _language_columns(plain, language)
    else:
        # A table with a column for each language must have ours, if it has translations at all.
        others = [name for name in plain if len(base_language(name)) == 2]
        codes = _language_columns(names, language) or [*filter(_LANGUAGE_COLUMN.fullmatch, others)]
    return [choose_language(path, language, codes, role="target")] if codes else []
