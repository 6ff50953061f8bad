"""The finished tables of an analysis, and the folder that they are written to."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from ..texts.errors import InputError
from .codebook import codebook, methods
from .csv_files import write_csv
from .emulation.run import PENDING
from .questionnaires import summaries as questionnaires
from .settings import Settings
from .summaries import summarize

SETTINGS_FILE = "settings.json"


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """docs/analysis.md describes the tables. A missing number is NaN, and a missing text ""."""

    segments: pd.DataFrame
    sessions: pd.DataFrame
    participants: pd.DataFrame
    participant_counts: pd.DataFrame
    answers: pd.DataFrame
    choices: pd.DataFrame
    scores: pd.DataFrame
    settings: Settings
    simulated: bool
    notes: list[str]
    """What the user should be told: that this is a rehearsal, what is left out, and why."""
    stores: Mapping[str, Path] = field(default_factory=dict)
    """The file of each study that was run with tprlab, which holds its protocol."""

    @property
    def pending_emulations(self) -> int:
        """The segments whose emulated KSR `fill_cache` has yet to work out."""
        return int((self.segments["esr_note"] == PENDING).sum())

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table and summary, by the name of its file."""
        tables = {
            "segments": self.segments,
            "sessions": self.sessions,
            "participants": self.participants,
            "participant_counts": self.participant_counts,
            "by_condition": summarize(self.segments, "condition"),
            "by_participant": summarize(self.segments, ["participant", "condition"]),
            "by_document": summarize(self.segments, ["document", "condition"]),
            "answers": self.answers,
            "answer_counts": questionnaires.count_answers(self.answers, self.choices),
            "answer_summary": questionnaires.summarize_answers(self.answers),
            "rankings": questionnaires.summarize_rankings(self.answers),
            "free_text": questionnaires.free_text(self.answers),
            "scores": self.scores,
            "score_summary": questionnaires.summarize_scores(self.scores),
        }
        return tables | {"codebook": codebook(tables, self.settings)}

    def write(self, out: str | Path) -> list[Path]:
        """Write all tables to a folder, in place of all that an earlier run wrote there."""
        out = Path(out)
        tables = {f"{name}.csv": table for name, table in self.tables().items()}
        record = {
            "tprlab": metadata.version("tprlab"),
            "simulated": self.simulated,
            "settings": asdict(self.settings),
            "methods": methods(self.settings),
            "notes": self.notes,
            "files": list(tables),
        }
        names = [SETTINGS_FILE, *tables]
        try:
            earlier = _earlier_files(out, names)
            out.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".writing-", dir=out) as folder:
                for name, table in tables.items():
                    write_csv(table, Path(folder, name))
                content = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
                Path(folder, SETTINGS_FILE).write_text(content, encoding="utf-8")
                # In this order, wherever it stops, the tables there are those of settings.json.
                for file in earlier:
                    file.unlink()
                return [Path(folder, name).replace(out / name) for name in names]
        except OSError as error:
            raise InputError(
                f"The results cannot be written to {error.filename or out}: {error.strerror}. "
                "Close any of them that is open in another program, or choose another folder."
            ) from error


def _earlier_files(out: Path, names: list[str]) -> list[Path]:
    """The tables that an earlier run left. Anything else in the way is the user's own."""
    try:
        record = json.loads((out / SETTINGS_FILE).read_bytes())
        ours = {SETTINGS_FILE, *record["files"]} if record["tprlab"] else set()
    except (OSError, ValueError, KeyError, TypeError):
        ours = set()
    for name in names:
        if name not in ours and (out / name).exists():
            raise InputError(
                f"{out / name} would be overwritten, and is not listed in a {SETTINGS_FILE} of an "
                "earlier analysis. Move it away, or choose another folder."
            )
    return [file for file in out.glob("*.csv") if file.name in ours]
