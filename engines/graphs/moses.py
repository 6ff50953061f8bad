"""The search graphs that Moses writes with `-output-search-graph`."""

import html
import re
from itertools import groupby
from pathlib import Path

import numpy as np

from ...texts.errors import located
from ...texts.files import MEGABYTE, read_text
from ...texts.segments import clean_text
from .lattice import Lattice, lattice_of
from .tokens import JOIN, is_word, joined_tokens, usually_joined

SIZE_LIMIT = 500 * MEGABYTE

_NUMBER = r"-?\d{1,5}(?:\.\d+)?(?:e-\d+)?"
_START = r"\d+ hyp=0 stack=0\b.*"
_ARC = (
    rf"\d+ hyp=(\d+) stack=(\d{{1,9}}) back=(\d+) score=\S+ transition=({_NUMBER})(?: \[[^]]*\])?"
    r"(?: recombined=(\d+))? forward=\S+ fscore=\S+ covered=\S+"
    r"(?: scores=(?:\"[^\"]*\"|\[[^]]*\]))? out=(.*)"
)
_ARC_LINE = re.compile(rf"^{_ARC}", re.MULTILINE)
_START_LINE = re.compile(r"^(\d{1,9}) hyp=0 stack=0\b", re.MULTILINE)
_OTHER_LINE = re.compile(rf"^(?!{_START}$|{_ARC}$|[ \t]*$).+", re.MULTILINE)
_DECORATION = re.compile(r'^"[^|]*\|(.*)"$| ?, pC=.*$| :.*: pC=.*$')
_ELISION = re.compile(r"\w+'|n't|'\w+")


class MosesGraphs:
    """A file is checked when it is read, and each graph is taken apart when it is asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path, limit=SIZE_LIMIT)
        if other := _OTHER_LINE.search(self.text):
            problem = (
                'this is no line of a search graph, which reads like "0 hyp=5 stack=1 back=0 '
                'score=… transition=…". Have Moses write the file with -output-search-graph.'
            )
            raise located(path, self.text.count("\n", 0, other.start()) + 1, problem)
        starts = list(_START_LINE.finditer(self.text))
        ends = [start.start() for start in starts[1:]] + [len(self.text)]
        self.spans = {
            int(start[1]): (start.start(), end) for start, end in zip(starts, ends, strict=False)
        }
        """By the number of the source's line, from 0."""
        if not starts or len(self.spans) < len(starts):
            problem = 'each graph must have its own number, and begin with "hyp=0 stack=0".'
            raise located(path, None, problem)

    def lattice(self, number: int) -> Lattice:
        lines = _ARC_LINE.findall(self.text, *self.spans[number])
        stacks = {"0": 0} | {hyp: int(stack) for hyp, stack, *_, same, _ in lines if not same}
        states = {hyp: state for state, hyp in enumerate(sorted(stacks, key=stacks.__getitem__))}
        phrases = {out: _tokens(out) for out in {line[-1] for line in lines}}
        steps = []
        for hyp, _, back, score, same, out in lines:
            if stacks.get(back, np.inf) >= stacks.get(same or hyp, -1):
                problem = f"in graph {number}, hyp={hyp} refers to a hypothesis that is missing."
                raise located(self.path, None, f"{problem} The file may have been cut or edited.")
            steps.append((states[back], states[same or hyp], float(score), phrases[out]))
        last = max(stacks.values())
        closing = [0.0 if stacks[hyp] == last else -np.inf for hyp in states]
        return lattice_of(_without_empty(steps, closing), closing)


Step = tuple[int, int, float, tuple[str, ...]]


def _without_empty(steps: list[Step], closing: list[float]) -> list[Step]:
    """Moses can drop a word. Such an arc gives way to those that follow it."""
    leaving: dict[int, list[Step]] = {}
    for origin, own in groupby(sorted(steps, key=lambda step: -step[0]), lambda step: step[0]):
        best: dict[tuple[int, tuple[str, ...]], float] = {}
        for step in own:
            _, target, score, tokens = step
            if not tokens:
                closing[origin] = max(closing[origin], score + closing[target])
            for _, end, more, words in [step] if tokens else leaving.get(target, []):
                total = more if tokens else score + more
                best[end, words] = max(total, best.get((end, words), -np.inf))
        leaving[origin] = [(origin, end, score, words) for (end, words), score in best.items()]
    return [step for own in leaving.values() for step in own]


def _tokens(out: str) -> tuple[str, ...]:
    """Moses's tokens do not say where spaces stood, so the usual rules decide."""
    tokens: list[str] = []
    for written in _DECORATION.sub(r"\1", out.strip()).split():
        word = clean_text(html.unescape(written.partition("|")[0]))
        parts = joined_tokens(word)
        if re.fullmatch("@.@", word):
            parts = [JOIN + word[1] + JOIN]
        elif len(parts) == 1 and not is_word(word):
            parts = [usually_joined(word)]
        elif _ELISION.fullmatch(word):
            parts = [part if is_word(part) else f"{JOIN}'{JOIN}" for part in parts]
        tokens += parts
    return tuple(tokens)
