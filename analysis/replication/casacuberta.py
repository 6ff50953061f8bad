"""A static engine against one that learns each segment (Casacuberta 2014; Ortiz-Martínez 2012)."""

import pandas as pd

from ..emulation.corpus import emulate
from .trial import Trial

_PAPER = {"bleu": "33.7 to 44.2", "ksmr": "0.339 to 0.279", "wsr": "", "wpa": "", "ter": ""}


def compare(trial: Trial) -> pd.DataFrame:
    findings = emulate(
        trial.test,
        trial.spec,
        source=trial.source,
        target=trial.target,
        rejections=0,
        learn=True,
        progress=trial.progress,
    )
    summary = findings.summary.pivot(index="measure", columns="system", values="value")
    static, learning = findings.summary["system"].unique()
    tests = findings.comparisons.drop_duplicates("measure").set_index("measure")
    table = pd.DataFrame({"static": summary[static], "online": summary[learning]})
    table = table.join(tests[["difference", "low", "high", "p"]]).loc[list(_PAPER)]
    return table.assign(paper=list(_PAPER.values())).reset_index()
