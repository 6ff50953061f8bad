"""Other wordings for a stretch of a translation, from any engine that has alternatives."""

from collections.abc import Iterator, Sequence

from ...texts.stems import folded, tokens
from ...texts.words import count_words, word_spans
from ..interface import Predictor

_TRIED = 8
_BRANCHES = (_TRIED,) * 3
_SLACK = 3
"""How many words longer than the stretch another wording may be."""


def other_wordings(
    predictor: Predictor,
    text: str,
    start: int,
    end: int,
    count: int,
    branches: Sequence[int] = _BRANCHES,
) -> list[str]:
    """What could replace `text[start:end]`, best first.

    The engine goes on in other ways from each of the stretch's first words, as many as `branches`
    says. A way that leads back to the words after the stretch is a wording of it. Failing those, as
    many words are taken.
    """
    before, chosen, after = text[:start], text[start:end], text[end:]
    rejoining, others = [], []
    for rank, way in sorted(_ways(predictor, before, chosen, branches)):
        if (cut := _rejoins(way, after)) is not None:
            rejoining.append(way[:cut])
        elif rank < _TRIED // 2 and (spans := word_spans(way)[: count_words(chosen)]):
            others.append(way[: spans[-1][1]].rstrip(".,;:"))
    wordings = {_letters(chosen): "", "": ""}
    for wording in rejoining + others:
        wordings.setdefault(_letters(wording), wording.strip())
    return list(filter(None, wordings.values()))[:count]


def _letters(wording: str) -> str:
    """Wordings that differ only in case, spaces or punctuation are one."""
    return "".join(filter(str.isalnum, folded(wording)))


def _ways(
    predictor: Predictor, before: str, chosen: str, branches: Sequence[int]
) -> Iterator[tuple[int, str]]:
    """Each with its rank among those that branch off at the same word."""
    spans = word_spans(chosen)
    for place, ((branch, _), tried) in enumerate(zip(spans, branches, strict=False)):
        kept = chosen[:branch]
        found = predictor.suggest(before + kept, words=len(spans) - place + _SLACK, count=tried)
        yield from ((rank, kept + each.text) for rank, each in enumerate(found))


def _rejoins(way: str, after: str) -> int | None:
    """Where the way goes on as the text does. A short word alone could be chance."""
    wanted, own = [folded(token.text) for token in tokens(after)[:2]], tokens(way)
    if not wanted:
        return len(way)
    if len(wanted[0]) > 3 or not wanted[0].isalnum():
        wanted = wanted[:1]
    for place in range(1, len(own)):
        if [folded(token.text) for token in own[place : place + len(wanted)]] == wanted:
            return own[place].start
    return None
