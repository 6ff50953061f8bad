"""A researcher's own marks on a text, written in a column as `12-18 major; "les chats" minor`."""

from typing import NamedTuple

import regex

_SPAN = regex.compile(
    r"""(?:(?P<start>\d{1,6})\s*[-–]\s*(?P<end>\d{1,6})|["“](?P<words>[^"”]+)["”])
    [\s:]*(?P<severity>minor|major|critical)?\s*(?:[;,]\s*|$)""",
    regex.IGNORECASE | regex.VERBOSE,
)


class Span(NamedTuple):
    start: int
    end: int
    severity: str


def parse_spans(written: str, text: str) -> list[Span]:
    """Offsets count characters from 0, and the end is not included. Raises ValueError."""
    spans: list[Span] = []
    position = 0
    while position < len(written):
        match = _SPAN.match(written, position)
        if match is None:
            raise ValueError(
                f'"{written[position:]}" is not a span. Write 12-18 major, or "some words" minor; '
                "the severities are minor, major and critical"
            )
        if words := match["words"]:
            if text.count(words) != 1:
                raise ValueError(f'"{words}" must occur once in the text, or be given as offsets')
            start, end = text.index(words), text.index(words) + len(words)
        else:
            start, end = int(match["start"]), int(match["end"])
            if not start < end <= len(text):
                raise ValueError(f"{start}-{end} is no span of its {len(text)} characters")
        spans.append(Span(start, end, (match["severity"] or "minor").lower()))
        position = match.end()
    return spans
