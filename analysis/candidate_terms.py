"""Candidate terms as a table that, once filled in, is a glossary."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ..engines.lookup.concordance import Concordancer
from ..engines.pairs import read_pairs
from ..study.protocol.reading import read_protocol
from ..texts.documents import read_segments
from ..texts.errors import InputError
from ..texts.segments import Segment
from ..texts.terms.extraction import extract_terms
from ..texts.terms.glossary import Term
from ..texts.terms.matching import TermFinder
from .tables import typed_table

_TYPES = {"source": "str", "target": "str", "proposed": "str"}
_TYPES |= {"count": int, "score": float, "example": "str"}


def candidate_terms(
    path: Path,
    source: str | None,
    target: str | None,
    *,
    corpus: Path | None,
    at_least: int,
    most: int,
) -> pd.DataFrame:
    """Of a file's texts, or of a study's without those in its glossary. Best first.

    `proposed` is what the references and the corpus mostly have for a candidate.
    """
    known: list[Term] = []
    if path.is_dir():
        design = read_protocol(path)
        source, target = design.protocol.source, target or design.protocol.targets[0]
        if target not in design.documents:
            raise InputError(f'The study goes into {", ".join(design.documents)}, not "{target}".')
        segments = [each for document in design.documents[target].values() for each in document]
        known = [each.term for some in design.resources[target].terms.values() for each in some]
    elif source and target:
        segments = read_segments(path, source=source, target=target)
    else:
        raise InputError(f"Say which languages {path} is in, as in: --source en --target fr")

    finder, rows = TermFinder(set(known), source), []
    concordancer = _concordancer(segments, corpus, source, target)
    for term, count, score, example in extract_terms(
        [each.source for each in segments], source, at_least=at_least
    ):
        if len(rows) == most:
            break
        if any(each.end - each.start == len(term) for each in finder.find(term)):
            continue
        found = concordancer and concordancer.search(term)
        proposed = (
            found.groups[0].translation if found and found.side == "source" and found.groups else ""
        )
        rows.append(dict(zip(_TYPES, (term, "", proposed, count, score, example), strict=True)))
    if not rows:
        raise InputError(f"No new phrase occurs {at_least} times or more. Try --at-least 1.")
    return typed_table(rows, _TYPES)


def _concordancer(
    segments: Sequence[Segment], corpus: Path | None, source: str, target: str
) -> Concordancer | None:
    pairs = [(each.source, reference) for each in segments for reference in each.references]
    pairs += read_pairs(corpus, source, target) if corpus else []
    return Concordancer(pairs, source, target) if pairs else None
