"""A researcher's texts as segments, whichever kind of file they are kept in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .errors import located
from .files import CELL_LIMIT, CHARACTER_LIMIT, LINE_LIMIT, check_count, read_text
from .headers import HEADER_SEARCH_LINES, column_name
from .safe_xml import local_name, read_xml
from .segment_tables import has_source, table_segments
from .segments import Numbered, Segment, clean_text, make_segment
from .tables import TABLE_SUFFIXES
from .tmx import tmx_segments
from .xliff import xliff_segments

_XML_SUFFIXES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".xml", ".tbx")
_MARKUP_SUFFIXES = (".htm", ".html", ".json", ".jsonl", ".po", ".sgm", ".srt", ".vtt")
_XML_START = re.compile(r"\s*<(\?xml|tmx|xliff)\b")
_KINDS = "Save the texts as plain text, CSV, TSV, xlsx, TMX or XLIFF."


def read_segments(path: Path, *, source: str, target: str) -> list[Segment]:
    """The segments of a text, table, TMX or XLIFF file; `source` and `target` are language codes.

    Every segment of a file has the same columns, empty where the file gives no value.
    """
    return _checked(path, numbered_segments(path, source=source, target=target))


def numbered_segments(path: Path, *, source: str, target: str) -> Numbered:
    """The same as the file has them, some perhaps without a source."""
    suffix = path.suffix.lower()
    if suffix in _MARKUP_SUFFIXES:
        raise located(path, None, f"{suffix} files cannot be read. {_KINDS}")
    if suffix in TABLE_SUFFIXES:
        return table_segments(path, source, target)
    if suffix in _XML_SUFFIXES:
        return _xml_segments(path, source, target)

    lines = read_lines(path)
    if lines and _XML_START.match(lines[0]):
        return _xml_segments(path, source, target)
    if _is_table(lines, source):
        return table_segments(path, source, target)
    return _line_segments(lines, [], {})


def read_parallel(
    source: Path, *, references: Sequence[Path] = (), columns: Mapping[str, Path] = {}
) -> list[Segment]:
    """Segments from text files in which the same line belongs to the same segment."""
    return _checked(source, numbered_parallel(source, references, columns))


def numbered_parallel(
    source: Path, references: Sequence[Path], columns: Mapping[str, Path] = {}
) -> Numbered:
    """The same, some perhaps without a source."""
    sources = read_lines(source)

    def facing(path: Path) -> list[str]:
        lines = read_lines(path)
        if len(lines) != len(sources):
            problem = (
                f"the file has {len(lines):,} lines but {source} has {len(sources):,}. "
                "Parallel files need one line for each segment, in the same order."
            )
            raise located(path, None, problem)
        return lines

    translations = [facing(path) for path in references]
    others = {column_name(name): facing(path) for name, path in columns.items()}
    return _line_segments(sources, translations, others)


def _checked(path: Path, numbered: Numbered) -> list[Segment]:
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
    check_count(path, len(segments) * len(names), CELL_LIMIT, "cells")
    return [
        segment
        if len(segment.columns) == len(names)
        else replace(segment, columns=names | segment.columns)
        for segment in segments
    ]


def read_lines(path: Path) -> list[str]:
    text = read_text(path).rstrip()
    check_count(path, text.count("\n"), LINE_LIMIT, "lines")
    return text.split("\n") if text else []


def _line_segments(
    sources: list[str], references: list[list[str]], columns: Mapping[str, list[str]]
) -> Numbered:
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
    return len(tabbed) == len(top) > 1 or any(has_source(names, source) for names in tabbed)


def _xml_segments(path: Path, source: str, target: str) -> Numbered:
    root = read_xml(path)
    match local_name(root):
        case "tmx":
            return _bounded(path, tmx_segments(path, root, source=source, target=target))
        case "xliff":
            return _bounded(path, xliff_segments(path, root, source=source, target=target))
        case other:
            problem = f"this XML begins with <{other}>, so it is neither TMX nor XLIFF. {_KINDS}"
            raise located(path, None, problem)


def _bounded(path: Path, numbered: Numbered) -> Numbered:
    """Each segment of a unit repeats the unit's translations and notes."""
    cells = characters = 0
    for line, segment in numbered:
        texts = (segment.source, *segment.references, *segment.columns.values())
        cells, characters = cells + len(texts), characters + sum(map(len, texts))
        check_count(path, cells, CELL_LIMIT, "cells")
        check_count(path, characters, CHARACTER_LIMIT, "characters")
        yield line, segment
