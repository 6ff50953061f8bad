"""The edits behind one TER figure, placed in the texts so that they can be drawn."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ...texts.errors import InputError
from .pairs import alternatives, pair_up
from .scripts import script_of
from .ter_words import Integers, Span, TerWords, number_words
lazy from .ter_search import search

Kind = Literal["match", "substitution", "insertion", "deletion"]

_KINDS: tuple[Kind, ...] = ("insertion", "deletion", "substitution", "match")
"""In the order in which the search numbers them."""


@dataclass(frozen=True)
class Step:
    """What becomes of one word. A span is (start, end) in code points of the text as given.

    An insertion has no word in the hypothesis, and a deletion none in the reference.
    """

    kind: Kind
    hypothesis: Span | None
    reference: Span | None
    shifted: bool


@dataclass(frozen=True)
class Shift:
    """One move of a phrase: its words in the hypothesis, and its place before and after.

    Places count words, in the order that earlier shifts have left them.
    """

    words: tuple[Span, ...]
    origin: int
    landing: int


@dataclass(frozen=True)
class EditPath:
    """The shifts, in the order made, and then the steps, in the order of the reference."""

    hypothesis: str
    reference: str
    shifts: tuple[Shift, ...]
    steps: tuple[Step, ...]

    @property
    def edits(self) -> int:
        return len(self.shifts) + sum(step.kind != "match" for step in self.steps)


def edit_path(
    hypothesis: str, references: str | Iterable[str | None], language: str | None = None
) -> EditPath:
    """How TER turns a hypothesis into the closest of its references."""
    given = alternatives(references, 0)
    pairs = pair_up([hypothesis], [given])
    if not pairs.hypotheses:
        raise InputError(f"There is no edit path to show: {pairs.problems[0]}.")
    cut = TerWords(script_of(language, pairs.references))
    texts = cut.of_hypotheses(pairs.hypotheses) + cut.of_references(pairs.references)
    words, bounds = number_words(texts)
    ours, *theirs = (words[start:end] for start, end in pairwise(bounds))
    our_spans = cut.spans(hypothesis, texts[0])

    paths = []
    for reference, text, numbers in zip(given, texts[1:], theirs, strict=True):
        moves, kinds = search(ours, numbers)
        shifts, order = _place_shifts(moves, our_spans)
        steps = _place_steps(kinds, shifts, order, cut.spans(reference, text))
        paths.append(EditPath(hypothesis, reference, shifts, steps))
    return min(paths, key=lambda path: path.edits)


def _place_shifts(moves: Integers, spans: list[Span]) -> tuple[tuple[Shift, ...], list[Span]]:
    """The shifts, and the order in which they leave the hypothesis's words."""
    order = list(spans)
    shifts = []
    for origin, length, landing in moves.tolist():
        phrase = order[origin : origin + length]
        del order[origin : origin + length]
        order[landing:landing] = phrase
        shifts.append(Shift(tuple(phrase), origin, landing))
    return tuple(shifts), order


def _place_steps(
    kinds: Integers, shifts: tuple[Shift, ...], ours: list[Span], theirs: list[Span]
) -> tuple[Step, ...]:
    shifted = {span for shift in shifts for span in shift.words}
    our_words, their_words = iter(ours), iter(theirs)
    steps = []
    for kind in (_KINDS[number] for number in kinds.tolist()):
        hypothesis = None if kind == "insertion" else next(our_words)
        reference = None if kind == "deletion" else next(their_words)
        steps.append(Step(kind, hypothesis, reference, hypothesis in shifted))
    return tuple(steps)
