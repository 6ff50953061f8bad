# /// script
# requires-python = "==3.14.*"
# dependencies = ["sil-machine[thot]==1.9.3"]
# ///
"""Thot, through sil-machine, as the phrase-based engine's peer: lower-cased, HMM, one thread.

It has no build for tprlab's Python, so `benchmarks.phrases` runs it as a program of its own.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import PriorityQueue
from typing import Any

import numpy as np
from machine.corpora import DictionaryTextCorpus, MemoryText, TextRow
from machine.tokenization import LatinWordDetokenizer, LatinWordTokenizer
from machine.translation import InteractiveTranslatorFactory
from machine.translation import error_correction_word_graph_processor as processor
from machine.translation.thot import ThotSmtModel, ThotSmtModelTrainer

_TOKENIZER = LatinWordTokenizer()
_CONFIG = (
    "-tm tm/src_trg\n-lm lm/trg.lm\n-W 10\n-S 10\n-A 7\n-E 2\n-nomon 0\n-h 6\n-olp 0 0 1 5 1 0\n"
)

# With its bound of 1,000, a large graph blocks for ever.
processor.PriorityQueue = lambda maxsize: PriorityQueue()


def tokens(text: str) -> list[str]:
    return list(_TOKENIZER.tokenize(text.lower()))


class _Trainer(ThotSmtModelTrainer):
    """Notes when tuning begins. Adding the tuning set afterwards is not counted as training."""

    began = trained_at = 0.0

    def _tune_language_model(self, *arguments: Any) -> None:
        self.trained_at = time.perf_counter()
        print(f"Thot, training: {self.trained_at - self.began:.0f} s", flush=True)
        super()._tune_language_model(*arguments)


def train(pairs: Sequence[tuple[str, str]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "smt.cfg").write_text(_CONFIG + "-tmw 1 1 1 1 1 1 1 0\n")
    began = time.perf_counter()
    source, target = (
        DictionaryTextCorpus(
            MemoryText("all", [TextRow("all", row, [text]) for row, text in enumerate(side)])
        )
        for side in zip(*pairs, strict=True)
    )
    corpus = source.align_rows(target)
    with _Trainer("hmm", corpus, folder / "smt.cfg", _TOKENIZER, _TOKENIZER, True, True) as trainer:
        trainer.began = began
        trainer.train()
        trainer.save()
    print(f"Thot, tuning: {time.perf_counter() - trainer.trained_at:.0f} s more", flush=True)


def opener(folder: Path) -> Callable[[str], Callable[[str], list[str]]]:
    """From a source to a function that gives the tokens that follow a prefix."""
    detokenizer = LatinWordDetokenizer()
    model = ThotSmtModel("hmm", folder / "smt.cfg", _TOKENIZER, _TOKENIZER, detokenizer, True, True)
    factory = InteractiveTranslatorFactory(model, _TOKENIZER, detokenizer)

    def open_segment(source: str) -> Callable[[str], list[str]]:
        translator = factory.create(source)

        def follow(prefix: str) -> list[str]:
            translator.set_prefix(prefix.lower())
            result = next(translator.get_current_results(), None)
            typed = len(translator.prefix_word_ranges)
            return list(result.target_tokens[typed:]) if result else []

        return follow

    return open_segment


def main(folder: Path) -> None:
    job = json.load(sys.stdin)
    words = [tokens(text[start:end]) for _, text, spans in job["dev"] for start, end in spans]

    def count(name: str, following: list[list[str]]) -> None:
        """A word is predicted when its tokens come next."""
        right = [each[: len(due)] == due for each, due in zip(following, words, strict=True)]
        print(f"{name}: WPA {np.mean(right):.3f} over {len(right):,} words", flush=True)

    for name, suggested in job["systems"].items():
        count(name, [*map(tokens, suggested)])
    if not (folder / "tm").exists():
        train(job["train"], folder)
    open_segment, following, openings, answers = opener(folder), [], [], []
    for source, target, spans in job["dev"]:
        began = time.perf_counter()
        follow = open_segment(source)
        openings.append(time.perf_counter() - began)
        for start, _ in spans:
            began = time.perf_counter()
            following.append(follow(target[:start]))
            answers.append(time.perf_counter() - began)
    count("Thot", following)
    for label, seconds in (("opening a segment", openings), ("a suggestion", answers)):
        median, high = 1_000 * np.percentile(seconds, [50, 95])
        print(f"Thot, {label}: median {median:.2f} ms, p95 {high:.2f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
