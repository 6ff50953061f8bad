"""Translation edit rate (Snover et al. 2006)."""

import pandas as pd
import sacrebleu
from sacrebleu.metrics.lib_ter import BeamEditDistance, _shift
from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

from ...texts.words import is_unspaced
from .pairs import Hypotheses, References, pair_up


def ter(hypotheses: Hypotheses, references: References, language: str = "") -> pd.DataFrame:
    """A row per hypothesis: the edits that turn it into its closest reference, and their rate."""
    pairs = pair_up(hypotheses, references)
    asian = is_unspaced(language)
    tokenize = TercomTokenizer(normalized=asian, asian_support=asian)
    rows, lengths = [], []
    for hypothesis, texts in zip(pairs.hypotheses, pairs.references, strict=True):
        targets = [tokenize(text).split() for text in texts]
        rows.append(min((_count(tokenize(hypothesis).split(), t) for t in targets), key=sum))
        lengths.append(sum(map(len, targets)) / len(targets))
    kinds = pd.Index(["insertions", "deletions", "substitutions", "shifts"])
    counts = pd.DataFrame(rows, columns=kinds, dtype="Int64")
    edits = [sum(row) for row in rows]
    rates = [e / n if n else float(e > 0) for e, n in zip(edits, lengths, strict=True)]
    figures = pd.DataFrame({"edits": edits, "length": lengths, "ter": rates})
    figures = figures.astype({"edits": "Int64", "length": float, "ter": float}).join(counts)
    return pairs.table(figures, f"asian:{asian}|version:{sacrebleu.__version__}")


def _count(words: list[str], target: list[str]) -> list[int]:
    distance = BeamEditDistance(target)
    shifts = tried = 0
    while True:
        gain, shifted, tried = _shift(words, target, distance, tried)
        if gain <= 0 or tried >= 1000:
            break
        words, shifts = shifted, shifts + 1
    trace = distance(words)[1]
    return [trace.count("i"), trace.count("d"), trace.count("s"), shifts]
