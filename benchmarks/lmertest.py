"""R's lmerTest, as an oracle and a peer. It needs Debian's r-cran-lmertest."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

HAS_R = shutil.which("Rscript") is not None


def run_r(script: Path, *arguments: object) -> str:
    command = ["Rscript", str(script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def lmertest(table: pd.DataFrame, formula: str, timed_runs: int = 0) -> pd.DataFrame:
    """`estimate, se, df, p` by term, and on every row `criterion, sigma, singular, seconds`."""
    with TemporaryDirectory() as folder:
        data, found = Path(folder, "data.csv"), Path(folder, "found.csv")
        table.to_csv(data, index=False)
        run_r(Path(__file__).with_suffix(".R"), data, formula, found, timed_runs)
        return pd.read_csv(found, index_col="term")


def differences(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.Series:
    """The largest relative difference in each of `estimate, se, df`."""
    names = ["estimate", "se", "df"]
    return (ours[names] / theirs[names] - 1).abs().max(skipna=False)
