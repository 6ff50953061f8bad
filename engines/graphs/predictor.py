"""From a typed prefix to suggestions, along a search graph."""

import threading
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.words import count_words, first_words, word_spans
from ..interface import Predictor, Suggestion
from ..limits import check_prefix
from .graph import Graph
from .knowledge import Knowledge
from .lattice import NONE, Lattice
from .likeness import Likeness
from .ranking import Candidates, ranked
from .refinements import Refinements
from .tokens import JOIN, bare, is_word, joined_tokens, usually_joined
from .typed import Forms, Matched, Matcher, typed_tokens
from .writing import Writer


class _Way(NamedTuple):
    """How a suggestion begins, before it follows the best path."""

    arc: int
    """`NONE` where the text ends."""
    rest: str | None = None
    """What finishes a half-typed word."""
    arc_is_rest: bool = False


class GraphPredictor(Predictor):
    def __init__(self, lattice: Lattice, refinements: Refinements, knowledge: Knowledge) -> None:
        self.graph = Graph(lattice, refinements.threshold)
        self._refinements = refinements
        self._knowledge = knowledge
        self._likeness = Likeness(self.graph.vocabulary, refinements)
        self._matcher = Matcher(self.graph, self._likeness)
        self._any = np.ones(len(self.graph.vocabulary), bool)
        self._spaced = np.array([not token.startswith(JOIN) for token in self.graph.vocabulary])
        self._lock = threading.Lock()

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        check_prefix(prefix)
        if words == 0 or not len(self.graph.word):
            return []
        suggestions: list[Suggestion] = []
        seen = {word.strip() for word in rejected}
        with self._lock:
            for way in self._ways(prefix):
                writer, arcs = self._write(prefix, way, words)
                text = writer.text.rstrip() if words is None else first_words(writer.text, words)
                first = first_words(text, 1).strip()
                if not first and not seen:
                    break
                if first and first not in seen:
                    seen.add(first)
                    suggestions.append(
                        self._explained(text, writer, arcs) if details else Suggestion(text)
                    )
                if len(suggestions) >= count:
                    break
        return suggestions

    def candidates(self, prefix: str) -> Candidates:
        """The matches for a prefix of whole words, as the ranking sees them."""
        with self._lock:
            matched = self._matcher.match(typed_tokens(prefix))
        return self._candidates(matched, self._spaced)

    def _ways(self, prefix: str) -> Iterator[_Way]:
        tokens = typed_tokens(prefix)
        if tokens and prefix.endswith(tokens[-1][0]):
            if is_word(tokens[-1][0]):
                yield from self._completions(tokens[:-1], tokens[-1])
            yield from map(_Way, self._next_arcs(tokens, self._any))
        else:
            yield from map(_Way, self._next_arcs(tokens, self._spaced if tokens else self._any))

    def _completions(self, tokens: tuple[Forms, ...], stem: Forms) -> Iterator[_Way]:
        """Words that agree with the half-typed one (Tsoukala 2014, 3.4.1.5)."""
        graph, typed = self.graph, len(stem[0])
        agree = self._likeness.starting_with(stem)
        if self._refinements.completion:
            arcs = self._next_arcs(tokens, agree, may_end=False)
        else:
            arcs = self._next_arcs(tokens, self._spaced if tokens else self._any, may_end=False)[:1]
        for arc in arcs:
            if agree[graph.word[arc]]:
                yield _Way(arc, bare(graph.vocabulary[graph.word[arc]])[typed:], True)
        if self._refinements.desperate:
            words = [bare(graph.vocabulary[word]) for word in np.flatnonzero(agree)]
            for word in words or self._knowledge.words_from(tokens, stem):
                following = self._next_arcs((*tokens, (word,)), self._any)
                yield _Way(following[0] if following else NONE, word[typed:])

    def _next_arcs(
        self, tokens: tuple[Forms, ...], allowed: NDArray[np.bool_], may_end: bool = True
    ) -> list[int]:
        """For each allowed word, the arc with which it best follows the tokens, best first."""
        matched = self._matcher.match(tokens)
        found = self._candidates(matched, allowed)
        if not tokens:
            return found.arcs.tolist()
        return [NONE] * (may_end and found.is_complete) + ranked(found, self._knowledge.ranking)

    def _candidates(self, matched: Matched, allowed: NDArray[np.bool_]) -> Candidates:
        value = self._matcher.with_last_word(matched, self._refinements.last_word)
        return Candidates(self.graph, matched, value, allowed, self._likeness, self._knowledge)

    def _last_token(self, prefix: str, way: _Way) -> str:
        """With the joins that say whether a space is due after it: the path's, if it has it."""
        graph, typed = self.graph, "".join(joined_tokens(prefix[-2:])[-1:])
        if is_word(typed) or way.arc == NONE:
            return typed
        for arc in islice(graph.backward(graph.arcs.origin[way.arc]), 1):
            if bare(token := graph.vocabulary[graph.word[arc]]) == bare(typed):
                return token
        opens = typed in ('"', "'")
        return typed + JOIN if opens else usually_joined(bare(typed))

    def _write(self, prefix: str, way: _Way, words: int | None) -> tuple[Writer, list[int]]:
        """The text, and the arc of each of its tokens."""
        graph, arcs = self.graph, []
        writer = Writer(prefix, self._last_token(prefix, way), self._knowledge.capitals)
        if way.rest is not None:
            writer.finish_word(way.rest)
            arcs.append(way.arc if way.arc_is_rest else NONE)
        if way.arc == NONE:
            return writer, arcs
        if not way.arc_is_rest:
            writer.add(graph.vocabulary[graph.word[way.arc]])
            arcs.append(way.arc)
        for arc in graph.onward(graph.arcs.target[way.arc]):
            if words is not None and count_words(writer.text) > words:
                break
            writer.add(graph.vocabulary[graph.word[arc]])
            arcs.append(arc)
        return writer, arcs

    def _explained(self, text: str, writer: Writer, arcs: list[int]) -> Suggestion:
        """A word is as doubtful as its most doubtful token, punctuation aside."""
        graph, confidence, alignment = self.graph, [], []
        for start, end in word_spans(text):
            own = [
                (graph.vocabulary[graph.word[arc]], int(graph.phrase[arc]))
                for arc, span in zip(arcs, writer.spans, strict=True)
                if arc != NONE and span[0] < end and span[1] >= start
            ]
            own = [each for each in own if is_word(each[0])] or own
            found = [self._knowledge.explain(*each) for each in own] or [(0.0, None)]
            confidence.append(min(each[0] for each in found))
            alignment.append(found[0][1])
        return Suggestion(text, tuple(confidence), tuple(alignment))
