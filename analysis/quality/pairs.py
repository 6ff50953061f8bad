"""Hypotheses paired with their references: what every metric takes in and how it hands back."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sacrebleu.metrics.base import Metric

from ...texts.errors import InputError

Hypotheses = Iterable[str | None]
References = Iterable[str | Iterable[str | None] | None]

MAX_CHARACTERS = 100_000
TOO_LONG = f"a text has more than {MAX_CHARACTERS:,} characters"


@dataclass(frozen=True)
class Pairs:
    """The texts of the rows that can be scored, in NFC.

    `sizes` tells how many of `references` belong to each hypothesis in turn. `problems` has an
    entry for every row given: why it cannot be scored, or nothing.
    """

    hypotheses: list[str]
    references: list[str]
    sizes: NDArray[np.intp]
    problems: pd.Series

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        references = iter(self.references)
        for hypothesis, size in zip(self.hypotheses, self.sizes.tolist(), strict=True):
            yield hypothesis, list(islice(references, size))

    @property
    def owners(self) -> NDArray[np.intp]:
        """For each reference, the number of its hypothesis."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def closest(self, *distances: NDArray) -> NDArray[np.intp]:
        """For each hypothesis, its reference at the least distance.

        Each further distance breaks the ties of those before it, and then the first reference wins.
        """
        ranked = np.lexsort((*reversed(distances), self.owners))
        return ranked[np.cumsum(self.sizes) - self.sizes]

    @property
    def reference_count(self) -> int | str:
        """The number of references a row, as a signature gives it."""
        counts = set(self.sizes.tolist()) or {0}
        return counts.pop() if len(counts) == 1 else "var"

    def signature(self, scorer: Metric) -> str:
        """What sacrebleu would print had `scorer` been given all these rows at once."""
        vars(scorer)["num_refs"] = self.reference_count
        return str(scorer.get_signature())

    def table(self, figures: pd.DataFrame, signature: str) -> pd.DataFrame:
        """The scored rows' figures, spread out so that every row given has one, if only empty."""
        scored = np.flatnonzero(self.problems.isna())
        figures = figures.set_axis(scored).reindex(range(len(self.problems)))
        figures = figures.set_axis(self.problems.index).assign(problem=self.problems.array)
        figures.attrs["signature"] = signature
        return figures


def pair_up(hypotheses: Hypotheses, references: References) -> Pairs:
    """Pair by position. A Series of hypotheses lends its index to the result."""
    given = _rows(hypotheses, "hypotheses")
    wanted = _rows(references, "references")
    if len(given) != len(wanted):
        raise InputError(
            f"The number of hypotheses ({len(given)}) differs from the number of entries in "
            f"`references` ({len(wanted)}). Give one entry for each hypothesis: a text, a list "
            "of texts, or None."
        )
    scored, against, sizes, problems = [], [], [], []
    for position, (value, entry) in enumerate(zip(given, wanted, strict=True)):
        hypothesis = _text(value, "hypotheses", position)
        texts = alternatives(entry, position)
        if hypothesis is None:
            problems.append("no hypothesis")
        elif not texts:
            problems.append("no reference")
        elif len(hypothesis) > MAX_CHARACTERS or len(max(texts, key=len)) > MAX_CHARACTERS:
            problems.append(TOO_LONG)
        else:
            problems.append(None)
            scored.append(hypothesis)
            against += texts
            sizes.append(len(texts))
    index = hypotheses.index if isinstance(hypotheses, pd.Series) else None
    return Pairs(
        hypotheses=[normalize("NFC", text) for text in scored],
        references=[normalize("NFC", text) for text in against],
        sizes=np.array(sizes, dtype=np.intp),
        problems=pd.Series(problems, index=index, dtype="str"),
    )


def alternatives(entry: Any, position: int) -> list[str]:
    """The texts that count in one entry of `references`, as they were given."""
    if isinstance(entry, str):
        return [entry]
    values = entry if _is_list(entry) else [entry]
    texts = [_text(value, "references", position) for value in values]
    present = [text for text in texts if text is not None]
    # A blank beside a real reference is an unfilled cell. Counted, it would halve the mean length.
    return [text for text in present if text.strip()] or present[:1]


def _is_list(value: Any) -> bool:
    # These can be iterated too, but give letters, keys or an arbitrary order.
    misleading = (str, bytes, Mapping, Set, pd.DataFrame)
    return not isinstance(value, misleading) and isinstance(value, Iterable)


def _rows(values: Any, name: str) -> list[Any]:
    if not _is_list(values):
        raise InputError(
            f"`{name}` must be a list with an entry for each segment, not of type "
            f"{type(values).__name__}. Write a single text as [text]."
        )
    # Walking through a Series item by item is far slower.
    return values.tolist() if isinstance(values, pd.Series) else list(values)


def _text(value: Any, name: str, position: int) -> str | None:
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return None
    raise InputError(
        f"`{name}[{position}]` holds a value of type {type(value).__name__} where a text is due."
    )
