"""What an emulation over a corpus found, and the files that it is written to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ..csv_files import write_csv
from ..tables import plain_records

TABLES = ("summary", "displays", "comparisons", "learning_curve", "active", "segments")


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    """docs/emulation.md describes the tables. One that was not asked for has no rows."""

    summary: pd.DataFrame
    displays: pd.DataFrame
    comparisons: pd.DataFrame
    learning_curve: pd.DataFrame
    active: pd.DataFrame
    segments: pd.DataFrame
    settings: dict[str, Any]
    notes: list[str]

    @property
    def headline(self) -> dict[str, Any]:
        """The figures of the first engine and display, with learning if that was on."""
        display = self.displays[self.displays["learning"] == self.settings["learn"]].iloc[0]
        rows = self.summary[self.summary["system"] == display["system"]]
        return {
            **dict(zip(rows["measure"], rows["value"].tolist(), strict=True)),
            **display[["latency_median_ms", "latency_p95_ms", "system", "display"]].to_dict(),
        }

    def to_json(self) -> str:
        """All but the table of segments, with the headline figures at the top."""
        (headline,) = plain_records(pd.DataFrame([self.headline]))
        tables = {name: plain_records(getattr(self, name)) for name in TABLES if name != "segments"}
        sizes = {name: self.settings[name] for name in ("segments", "words", "characters")}
        whole = headline | sizes | tables | {"settings": self.settings, "notes": self.notes}
        return json.dumps(whole, indent=2)

    def write(self, out: str | Path) -> list[Path]:
        """Write `emulation.json` and `emulation_*.csv`, in place of those of an earlier run."""
        out = Path(out)
        out.mkdir(parents=True, exist_ok=True)
        written = [out / "emulation.json"]
        written[0].write_text(self.to_json() + "\n", encoding="utf-8")
        for name in TABLES:
            table, file = getattr(self, name), out / f"emulation_{name}.csv"
            file.unlink(missing_ok=True)
            if len(table):
                write_csv(table, file)
                written.append(file)
        return written
