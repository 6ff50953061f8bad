"""Thot, through sil-machine, as the phrase-based engine's peer: lower-cased, HMM, one thread."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import PriorityQueue
from typing import Any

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

    trained_at = 0.0

    def _tune_language_model(self, *arguments: Any) -> None:
        self.trained_at = time.perf_counter()
        super()._tune_language_model(*arguments)


def train(pairs: Sequence[tuple[str, str]], folder: Path) -> tuple[float, float]:
    """Seconds to train, and to tune."""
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
        trainer.train()
        trainer.save()
    return trainer.trained_at - began, time.perf_counter() - trainer.trained_at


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
