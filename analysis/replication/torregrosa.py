"""The black box against the glass box that it wraps (Torregrosa et al. 2017, 2.3 and 2.4)."""

import pandas as pd

from ...engines.blackbox.training import train_ranking
from ..emulation.corpus import emulate
from .trial import Trial

_FEWEST_TO_RANK = 20


def compare(trial: Trial) -> pd.DataFrame:
    """KSR with the paper's keys. The first third of the test set trains the black box's network.

    The training corpus would not do for that, since the engine knows it by heart.
    """
    box, test = f"blackbox:{trial.spec}", trial.test
    boxes = {"Black box, by position": box}
    if (third := len(test) // 3) >= _FEWEST_TO_RANK:
        network, languages = (
            trial.scratch / "ranking",
            {"source": trial.source, "target": trial.target},
        )
        train_ranking(test[:third], box, network, **languages, progress=trial.progress)
        boxes["Black box, by network"] = f"blackbox:{trial.with_options(f'network={network}')}"
        test = test[third:]

    def ksr(name: str, spec: str, counts: list[int]) -> pd.DataFrame:
        findings = emulate(
            test,
            spec,
            source=trial.source,
            target=trial.target,
            displays=["dropdown"],
            words=["all"],
            alternatives=counts,
            tab="selects",
            rejections=0,
            progress=lambda _, done, total: trial.progress(name, done, total),
        )
        table = findings.displays.assign(method=name, alternatives=counts, segments=len(test))
        return table[["method", "alternatives", "ksr", "low", "high", "segments"]]

    tables = [ksr("Glass box", trial.spec, [1]), *(ksr(*each, [1, 4]) for each in boxes.items())]
    return pd.concat(tables, ignore_index=True)
