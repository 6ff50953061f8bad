"""Changes to a text: those that lead from one to another, and the one that puts a wording in."""

from itertools import accumulate, groupby
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from ...texts.words import UNSPACED
from ..graphs.tokens import JOIN, usually_joined
from .interface import Span

_PIECE = regex.compile(rf"[^\W{UNSPACED}]+|\X")
_SPACES = " \t\n"
_ELIDED = regex.compile(r"\p{L}['’]")


class Change(NamedTuple):
    start: int
    end: int
    text: str
    """What takes the place of that stretch."""

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)

    def applied(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


def changes_between(old: str, new: str) -> list[Change]:
    """Word by word, from left to right, with offsets in the old text."""
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    offsets = [0, *accumulate(map(len, before))]
    changes: list[Change] = []
    for same, group in groupby(Indel.opcodes(before, after), lambda step: step.tag == "equal"):
        if same:
            continue
        steps = list(group)
        start, end = offsets[steps[0].src_start], offsets[steps[-1].src_end]
        text = "".join(after[steps[0].dest_start : steps[-1].dest_end])
        # Spaces match anywhere, and would cut one rewording into many.
        if changes and (between := old[changes[-1].end : start]).isspace():
            earlier = changes.pop()
            start, text = earlier.start, earlier.text + between + text
        changes.append(Change(start, end, text))
    return changes


def putting(text: str, span: Span, wording: str) -> Change:
    """A wording in the place of a stretch, with the spaces around it mended if need be."""
    (start, end), old = span, text[slice(*span)]
    if not _alike(old[:1], wording[:1]):
        before = text[:start].rstrip(" ")
        start, wording = len(before), space_between(before, wording) + wording
    if not _alike(old[-1:], wording[-1:]):
        after = text[end:].lstrip(" ")
        end, wording = (
            len(text) - len(after),
            wording + space_between(text[:start] + wording, after),
        )
    return Change(start, end, wording)


def _alike(old: str, new: str) -> bool:
    return bool(old) and (old == new or (old.isalnum() and new.isalnum()))


def space_between(before: str, after: str) -> str:
    """As most languages have it."""
    if not before[-1:].strip() or not after[:1].strip() or _ELIDED.fullmatch(before[-2:]):
        return ""
    joined = usually_joined(before[-1]).endswith(JOIN) or usually_joined(after[0]).startswith(JOIN)
    return "" if joined else " "


def stripped(text: str, start: int, end: int) -> Span:
    """The span without the spaces at its ends, unless they are of the kind that cannot break."""
    end = start + len(text[start:end].rstrip(_SPACES))
    return end - len(text[start:end].lstrip(_SPACES)), end
