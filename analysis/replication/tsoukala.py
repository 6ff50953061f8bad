"""The refinements of search-graph prediction, one by one (Tsoukala 2014, 3.1 to 3.4)."""

import numpy as np
import pandas as pd

from ...engines import Predictor
from ...engines.graphs.predictor import GraphPredictor
from ...engines.graphs.ranking import MATCHES
from ...engines.graphs.tokens import bare, bare_tokens
from ...texts.errors import InputError
from ...texts.words import word_spans
from ..emulation.bootstrap import p_value
from ..emulation.strokes import words_predicted
from .trial import Trial

_LAST = "last_word=anywhere"
_NEAR = f"{_LAST}&approximate=0.1"
_COMPLETE = f"{_NEAR}&completion=on"

STEPS = {
    "Baseline": ("", "", "55.6"),
    "Pruned at 0.4": ("threshold=0.4", "Baseline", "56.1"),
    "Learned ranking": ("ranking=on", "Baseline", "55.1 to 55.3"),
    "Last word within 1": ("last_word=1", "Baseline", "56.6"),
    "Last word within 3": ("last_word=3", "Baseline", "57.2"),
    "Last word anywhere": (_LAST, "Baseline", "59.1"),
    "Case": (f"{_LAST}&case=on", "Last word anywhere", "58.7"),
    "Accents": (f"{_LAST}&accents=on", "Last word anywhere", ""),
    "Stems": (f"{_LAST}&stems=on", "Last word anywhere", "59.3"),
    "Approximate, 10%": (_NEAR, "Last word anywhere", "60.6"),
    "Word completion": (_COMPLETE, "Approximate, 10%", ""),
    "Desperate matching": (f"{_COMPLETE}&desperate=on", "Word completion", "60.5"),
    "Our defaults": (None, "Desperate matching", ""),
}
"""The switches, the step that they add to, and her word accuracy in percent."""


def compare(trial: Trial) -> pd.DataFrame:
    """Word accuracy in percent, before a word's first letter and after it."""
    if not isinstance(trial.load().open(trial.test[0][0]), GraphPredictor):
        raise InputError('This needs an engine with search graphs: "phrases:DIR" or "graph:FILE".')
    learns_ranking = trial.spec.lower().startswith("phrases") or "post_edits=" in trial.spec
    steps = {
        name: step for name, step in STEPS.items() if learns_ranking or step[0] != "ranking=on"
    }
    counts, oracles, rows = {}, [], []
    for step, (name, (switches, before, paper)) in enumerate(steps.items()):
        options = "" if switches is None else f"refinements=off&{switches}".rstrip("&")
        engine, own = trial.load(options), []
        for source, target in trial.test:
            predictor = engine.open(source)
            own.append(_counts(predictor, target))
            if not step and isinstance(predictor, GraphPredictor):
                oracles.append(_within_reach(predictor, target))
            done = step * len(trial.test) + len(own)
            trial.progress("Trying each refinement", done, len(steps) * len(trial.test))
        counts[name] = np.array(own)
        p = p_value(counts[before], counts[name], _accuracy) if before else np.nan
        sums = counts[name].sum(axis=0)
        rows.append((name, 100 * sums[1] / sums[0], 100 * sums[2] / sums[0], before, p, paper))
    words = counts["Baseline"][:, 0].sum()
    best, anywhere = 100 * np.sum(oracles, axis=0) / words
    rows.append((f"Oracle of {MATCHES} matches", best, np.nan, "", np.nan, "71.2"))
    rows.append(("Anywhere in the graph", anywhere, np.nan, "", np.nan, "93.6"))
    columns = ["method", "wpa", "after_one_letter", "adds_to", "p", "paper_wpa"]
    return pd.DataFrame(rows, columns=columns)


def _accuracy(sums: np.ndarray) -> np.ndarray:
    return sums[:, 1] / sums[:, 0]


def _counts(predictor: Predictor, target: str) -> tuple[int, int, int]:
    spans, completed = word_spans(target), 0
    for start, end in spans:
        rests = [each.text for each in predictor.suggest(target[: start + 1], words=1)]
        rest = "" if not rests or rests[0][0].isspace() else rests[0]
        completed += rest == target[start + 1 : end]
    return len(spans), words_predicted(predictor, target), completed


def _within_reach(predictor: GraphPredictor, target: str) -> tuple[int, int]:
    """Words whose first token follows one of the best matches, and those that the graph has."""
    graph, best, anywhere = predictor.graph, 0, 0
    words = np.array([bare(token).lower() for token in graph.vocabulary])
    for start, end in word_spans(target):
        due = "".join(bare_tokens(target[start:end].lower())[:1])
        arcs = graph.paths.departure[predictor.candidates(target[:start]).best_matches(MATCHES)]
        best += due in words[graph.word[arcs[arcs >= 0]]]
        anywhere += due in words
    return best, anywhere
