"""From paths to results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ..texts.progress import Progress, silent
from .codebook import ENTRIES
from .emulation.run import Outcome, emulate_all
from .emulation.task import Emulation
from .measures import copy_typing
from .measures.gaps import find_gaps
from .measures.table import MEASURES, OF_SESSION, measure_segments, with_ratios
from .questionnaires.answers import Response, list_choices, score_scales, tidy_answers
from .readers.store.reading import Part, read_store
from .results import Results
from .settings import Settings
from .sources import Store, choose_stores
from .summaries import sum_sessions
from .tables import blank_texts, typed_table

_FIGURES = [entry.name for entry in MEASURES]
_SEGMENT_COLUMNS = [
    *OF_SESSION,
    *("segment", "item", "position"),
    *_FIGURES,
    *("word_unit", "hter_label", "esr_note", "flags", "excluded", "source", "mt", "final_text"),
]
_SESSION_COLUMNS = [
    *OF_SESSION,
    *("finished", "task_ms", "visits_ms", "segments", "excluded_segments", "missing_events"),
    *_FIGURES,
]
_GROUP = {"study": "str", "simulated": bool, "group": "str", "status": "str"}
_PARTICIPANT = {
    "study": "str",
    "participant": "str",
    **_GROUP,
    **dict.fromkeys(["slot", "protocol_version", "missing_events", "stray_events"], int),
}


def load(
    *paths: str | Path,
    settings: Settings | None = None,
    emulate: bool = True,
    progress: Progress = silent,
) -> Results:
    """Analyse study folders, their .sqlite files, or folders of studies.

    Without `emulate`, the emulated KSR is only what is cached or needs no engine.
    """
    settings = settings or Settings()
    stores, notes = choose_stores(*paths)
    measured = _Measured(settings)
    for study, part in _parts(stores, settings, progress):
        measured.add(study, part)
    outcomes, errors = emulate_all(measured.emulations, use_engines=emulate, progress=progress)
    segments = measured.segment_table(outcomes)
    return Results(
        segments=segments,
        sessions=measured.session_table(segments),
        participants=measured.participant_table(),
        participant_counts=typed_table(measured.counts, _GROUP | {"participants": int})
        .groupby(list(_GROUP), as_index=False)
        .sum(),
        answers=blank_texts(tidy_answers(measured.responses)),
        choices=list_choices(measured.responses),
        scores=blank_texts(score_scales(measured.responses)),
        settings=settings,
        simulated=any(store.simulated for store in stores.values()),
        notes=[*notes, *_remarks(segments), *errors],
    )


def fill_cache(*paths: str | Path, progress: Progress = silent) -> None:
    """Only work out the emulated KSR, for a later `load(emulate=False)` to find."""
    parts = _parts(choose_stores(*paths)[0], Settings(), progress)
    tasks = [task for _, part in parts for task in part.log.emulations.values()]
    emulate_all(dict(enumerate(tasks)), use_engines=True, progress=progress)


def _parts(
    stores: Mapping[str, Store], settings: Settings, progress: Progress
) -> Iterator[tuple[dict[str, Any], Part]]:
    for name, store in stores.items():
        prefix = f"{name}/" if len(stores) > 1 else ""
        for part in read_store(
            store.path, name, prefix=prefix, settings=settings, progress=progress
        ):
            yield {"study": name, "simulated": store.simulated}, part


@dataclass
class _Measured:
    """What is kept of each part once it is measured, so that its events can go."""

    settings: Settings
    segments: list[pd.DataFrame] = field(default_factory=list)
    sessions: list[pd.DataFrame] = field(default_factory=list)
    typing: list[pd.DataFrame] = field(default_factory=list)
    participants: list[dict[str, Any]] = field(default_factory=list)
    counts: list[dict[str, Any]] = field(default_factory=list)
    responses: list[Response] = field(default_factory=list)
    emulations: dict[int, Emulation] = field(default_factory=dict)

    def add(self, study: dict[str, Any], part: Part) -> None:
        log, gaps = part.log, find_gaps(part.log)
        segments = measure_segments(log, gaps, self.settings)
        self.typing.append(copy_typing.measure(log, gaps, segments, self.settings))

        segments = segments.assign(columns=log.segments["columns"])[~log.of_session("copy_typing")]
        for number, row in enumerate(segments.index, start=sum(map(len, self.segments))):
            if row in log.emulations:
                self.emulations[number] = log.emulations[row]
        self.segments.append(segments)
        self.sessions.append(log.sessions[~log.sessions["copy_typing"]])
        self.participants += part.participants
        self.responses += part.responses
        for (group, status), count in part.statuses.items():
            self.counts.append(study | {"group": group, "status": status, "participants": count})

    def segment_table(self, outcomes: Mapping[int, Outcome]) -> pd.DataFrame:
        table = pd.concat(self.segments, ignore_index=True)
        for name, kind, dtype in (("ideal_keystrokes", int, float), ("esr_note", str, "str")):
            values = {row: each for row, each in outcomes.items() if isinstance(each, kind)}
            table[name] = pd.Series(values, dtype=dtype)
        own = pd.DataFrame(table["columns"].tolist(), dtype="str")
        own.columns = pd.Index([_own_name(name, own) for name in own.columns], dtype="str")
        return blank_texts(with_ratios(table)[_SEGMENT_COLUMNS].join(own))

    def session_table(self, segments: pd.DataFrame) -> pd.DataFrame:
        sessions = pd.concat(self.sessions, ignore_index=True)
        counts = pd.DataFrame(
            {
                "visits_ms": segments["tdur_ms"],
                "segments": ~segments["excluded"],
                "excluded_segments": segments["excluded"],
            }
        )
        sums = counts.groupby(segments["session"]).sum().round(3)
        sums = sums.reindex(sessions["session"], fill_value=0).join(sum_sessions(segments))
        return sessions.join(sums, on="session")[_SESSION_COLUMNS]

    def participant_table(self) -> pd.DataFrame:
        private = {"recruitment_id": "str"} if self.settings.recruitment_ids else {}
        table = typed_table(self.participants, _PARTICIPANT | private)
        table = table.join(pd.concat(self.typing), on="participant")
        return blank_texts(with_ratios(table, [copy_typing.SPEED]))


def _own_name(name: str, own: pd.DataFrame) -> str:
    """A name for one of the researcher's columns that is not one of ours."""
    renamed = name
    while renamed in ENTRIES or (renamed != name and renamed in own):
        renamed = f"text_{renamed}"
    return renamed


def _remarks(segments: pd.DataFrame) -> Iterator[str]:
    total = len(segments)
    if excluded := segments["excluded"].sum():
        yield f"Left out of the summaries for their flags: {excluded} of {total} segments."
    if (segments["word_unit"] == "character").any():
        yield "Where the target language is written without spaces, a word is a character."
    for reason, count in segments["esr_note"].value_counts().items():
        if reason:
            yield f"The emulated KSR is empty for {count} of {total} segments: {reason}."
