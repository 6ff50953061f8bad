"""A researcher's texts as segments, whichever kind of file they are kept in."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .errors import located
from .files import read_text
from .headers import HEADER_SEARCH_LINES, column_name
from .languages import choose_language, matching_languages
from .safe_xml import local_name, read_xml
from .segments import Segment, clean_text, make_segment
from .tables import ROW_LIMIT, WORKBOOK_SUFFIXES, read_rows
from .tmx import tmx_segments
from .xliff import xliff_segments

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)
_XML_SUFFIXES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".xml", ".tbx")
_MARKUP_SUFFIXES = (".htm", ".html", ".json", ".jsonl", ".po", ".sgm", ".srt", ".vtt")
_XML_START = re.compile(r"\s*<(\?xml|tmx|xliff)\b")
_KINDS = "Save the texts as plain text, CSV, TSV, xlsx, TMX or XLIFF."

# `fr_mt` and `fr_pe` are a researcher's own columns, not French as spoken in Malta and Peru.
_LANGUAGE_COLUMN = re.compile(
    r"es_pe|[a-z]{2,3}(_(hans|hant|latn|cyrl|arab))?(_(?!mt|pe|ht|id|tm)[a-z]{2}|_\d{3})?"
)


def read_segments(path: Path, *, source: str, target: str) -> list[Segment]:
    """The segments of a text, table, TMX or XLIFF file; `source` and `target` are language codes.

    Every segment of a file has the same columns, empty where the file gives no value.
    """
    suffix = path.suffix.lower()
    if suffix in _MARKUP_SUFFIXES:
        raise located(path, None, f"{suffix} files cannot be read. {_KINDS}")
    if suffix in _TABLE_SUFFIXES:
        return _checked(path, _table_segments(path, source, target))
    if suffix in _XML_SUFFIXES:
        return _checked(path, _xml_segments(path, source, target))

    lines = _read_lines(path)
    if lines and _XML_START.match(lines[0]):
        return _checked(path, _xml_segments(path, source, target))
    if _is_table(lines, source):
        return _checked(path, _table_segments(path, source, target))
    return _checked(path, _line_segments(lines, [], {}))


def read_parallel(
    source: Path, *, references: Sequence[Path] = (), columns: Mapping[str, Path] = {}
) -> list[Segment]:
    """Segments from text files in which the same line belongs to the same segment."""
    sources = _read_lines(source)

    def facing(path: Path) -> list[str]:
        lines = _read_lines(path)
        if len(lines) != len(sources):
            problem = (
                f"the file has {len(lines):,} lines but {source} has {len(sources):,}. "
                "Parallel files need one line for each segment, in the same order."
            )
            raise located(path, None, problem)
        return lines

    translations = [facing(path) for path in references]
    others = {column_name(name): facing(path) for name, path in columns.items()}
    return _checked(source, _line_segments(sources, translations, others))


def _checked(path: Path, numbered: Iterable[tuple[int, Segment]]) -> list[Segment]:
    segments = []
    names: dict[str, str] = {}
    for line, segment in numbered:
        if not segment.source:
            facing = next(filter(None, (*segment.references, *segment.columns.values())), "")
            problem = f'there is no source text for "{facing[:60]}". Add it, or remove the segment.'
            raise located(path, line, problem)
        segments.append(segment)
        names.update(dict.fromkeys(segment.columns, ""))
    if not segments:
        raise located(path, None, "the file has no text to translate.")
    return [
        segment
        if len(segment.columns) == len(names)
        else replace(segment, columns=names | segment.columns)
        for segment in segments
    ]


def _read_lines(path: Path) -> list[str]:
    text = read_text(path).rstrip()
    if text.count("\n") >= ROW_LIMIT:
        raise located(path, None, f"the file is over the limit of {ROW_LIMIT:,} lines. Split it.")
    return text.split("\n") if text else []


def _line_segments(
    sources: list[str], references: list[list[str]], columns: Mapping[str, list[str]]
) -> Iterator[tuple[int, Segment]]:
    for index, source in enumerate(sources):
        segment = make_segment(
            source,
            [lines[index] for lines in references],
            {name: lines[index] for name, lines in columns.items()},
        )
        if segment.source or segment.references or any(segment.columns.values()):
            yield index + 1, segment


def _is_table(lines: list[str], source: str) -> bool:
    """Excel saves tables as .txt too. Read as lines, they would show participants the reference."""
    top = [clean_text(line).split("\t") for line in lines[:HEADER_SEARCH_LINES] if line.strip()]
    tabbed = [[column_name(cell.strip('"')) for cell in cells] for cells in top if len(cells) > 1]
    return len(tabbed) == len(top) > 1 or any(_has_source(names, source) for names in tabbed)


def _xml_segments(path: Path, source: str, target: str) -> Iterator[tuple[int, Segment]]:
    root = read_xml(path)
    match local_name(root):
        case "tmx":
            return tmx_segments(path, root, source=source, target=target)
        case "xliff":
            return xliff_segments(path, root, source=source, target=target)
        case other:
            problem = f"this XML begins with <{other}>, so it is neither TMX nor XLIFF. {_KINDS}"
            raise located(path, None, problem)


def _table_segments(path: Path, source: str, target: str) -> Iterator[tuple[int, Segment]]:
    rows = read_rows(
        path,
        is_header=lambda names: _has_source(names, source),
        wanted=f'a column "source" or "{source}"',
    )
    if not rows:
        return
    names = list(rows[0].cells)
    source_column = _source_column(path, names, source)
    names.remove(source_column)
    references = _reference_columns(path, names, target)
    others = [name for name in names if name not in references]
    for row in rows:
        cells = row.cells
        translations = [cells[name] for name in references]
        columns = {name: cells[name] for name in others}
        yield row.line, make_segment(cells[source_column], translations, columns)


def _has_source(names: Sequence[str], language: str) -> bool:
    return "source" in names or bool(_language_columns(names, language))


def _language_columns(names: Sequence[str], language: str) -> list[str]:
    return matching_languages(language, filter(_LANGUAGE_COLUMN.fullmatch, names))


def _source_column(path: Path, names: list[str], language: str) -> str:
    coded = _language_columns(names, language)
    if "source" not in names:
        return choose_language(path, language, coded, role="source")
    if coded:
        # Beside a column for each language, "source" often says where a text was published.
        problem = f'both "source" and "{coded[0]}" could hold the source text. Rename one of them.'
        raise located(path, None, problem)
    return "source"


def _reference_columns(path: Path, names: list[str], language: str) -> list[str]:
    for stem in ("reference", "target"):
        matches = [match for name in names if (match := re.fullmatch(rf"{stem}_?(\d*)", name))]
        if matches:
            return [match[0] for match in sorted(matches, key=lambda match: int(match[1] or 0))]
    coded = _language_columns(names, language)
    return [choose_language(path, language, coded, role="target")] if coded else []
