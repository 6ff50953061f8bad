"""How far texts are from their references: TER, BLEU, chrF, WER and CER.

Each metric gives a table with a row per hypothesis; its `corpus_` function pools any rows of it.
"""

from .bleu_score import bleu, corpus_bleu
from .character_error_rate import cer, corpus_cer
from .chrf_score import chrf, corpus_chrf
from .corpus import CorpusScore
from .ter_path import EditPath, Shift, Step, edit_path
from .translation_edit_rate import corpus_ter, ter
from .word_error_rate import corpus_wer, wer

__all__ = [
    "CorpusScore",
    "EditPath",
    "Shift",
    "Step",
    "bleu",
    "cer",
    "chrf",
    "corpus_bleu",
    "corpus_cer",
    "corpus_chrf",
    "corpus_ter",
    "corpus_wer",
    "edit_path",
    "ter",
    "wer",
]
