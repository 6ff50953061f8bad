"""Retraining in batches with the alignment model held fixed (FALCON deliverable 4.3, 3.1)."""

import time

import pandas as pd

from ...engines.phrases.training import train
from ...texts.errors import InputError
from ..quality import bleu, corpus_bleu, corpus_ter, ter
from .trial import Trial

BATCH = 500
"""The paper's. A smaller test set is cut in four."""


def compare(trial: Trial) -> pd.DataFrame:
    """Each batch's MT with and without the batches before it, and the seconds to take it in.

    Those stand beside the seconds to train on everything again, where the corpus is known.
    """
    if not trial.spec.lower().startswith("phrases"):
        raise InputError('This needs a phrase-based engine: "phrases:DIR".')
    size = min(BATCH, -(-len(trial.test) // 4))
    static, learner, rows = trial.load(), trial.load(f"batch={size}"), []
    for start in range(0, len(trial.test), size):
        trial.progress("Translating and retraining", start, len(trial.test))
        batch = trial.test[start : start + size]
        sources, references = map(list, zip(*batch, strict=True))
        row: dict[str, float] = {"batch": len(rows) + 1, "segments": len(batch)}
        for name, engine in (("static", static), ("retrained", learner)):
            output = [engine.translate(source) for source in sources]
            row[f"ter_{name}"] = corpus_ter(ter(output, references, language=trial.target)).score
            row[f"bleu_{name}"] = corpus_bleu(bleu(output, references, language=trial.target)).score
        began = time.perf_counter()
        for pair in batch:
            learner.learn(*pair)
        learner.open("1")
        row["seconds"] = time.perf_counter() - began
        if trial.training:
            began = time.perf_counter()
            train(trial.training + trial.test[: start + size], tuned=False)
            row["seconds_from_start"] = time.perf_counter() - began
        rows.append(row)
    trial.progress("Translating and retraining", 1, 1)
    return pd.DataFrame(rows)
