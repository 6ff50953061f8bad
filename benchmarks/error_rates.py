"""How often the default analysis finds an effect that is not there, and covers one that is.

People and items differ in their response to the condition (SDs of 0.1 and 0.3 on the log scale).
"""

import argparse

import numpy as np
import pandas as pd

from benchmarks.simulated import crossover
from tprlab.analysis.statistics.comparison import Comparison

OUTCOMES = {"fdur_ms": "time", "kdur_ms": "30% zeros"}
TRUE_RATIO = 0.8


def error_rates(studies: int, participants: int, items: int = 36, **design: object) -> pd.DataFrame:
    """By outcome: the shares of false findings, of covering intervals, and of refusals."""
    rows = []
    for study in range(studies):
        seed = 2 * (1_000_000 * participants + study)
        null = crossover(seed, participants, items, **design)
        real = crossover(seed + 1, participants, items, ratio=TRUE_RATIO, **design)
        for outcome, name in OUTCOMES.items():
            none, some = (Comparison(table, outcome).estimates for table in (null, real))
            rows.append(
                {
                    "outcome": name,
                    "false findings": (none["p_holm"] < 0.05).any(),
                    "coverage": some["lower"][0] <= TRUE_RATIO <= some["upper"][0],
                    "power": some["p_holm"][0] < 0.05,
                    "no test": np.mean([none["p"].isna().any(), some["p"].isna().any()]),
                }
            )
    return pd.DataFrame(rows).groupby("outcome", sort=False).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=400, help="the full trial is 2000")
    parser.add_argument("--participants", type=int, nargs="+", default=[6, 12, 24])
    parser.add_argument("--items", type=int, default=36)
    parser.add_argument("--documents", type=int, default=2)
    parser.add_argument("--slopes", type=float, nargs=2, default=[0.1, 0.3], help="people, items")
    asked = parser.parse_args()
    print("Targets: false findings at most 6.5%, coverage at least 93%.")
    for participants in asked.participants:
        design = {"documents": asked.documents, "slopes": asked.slopes}
        rates = error_rates(asked.studies, participants, asked.items, **design)
        print(f"\n{asked.studies} studies of {participants} participants by {asked.items} items")
        print(rates.to_string(float_format="{:.1%}".format, index_names=False), flush=True)


if __name__ == "__main__":
    main()
