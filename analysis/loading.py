"""From paths to results."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..texts.errors import InputError
from ..texts.progress import Progress, silent
from . import aids
from .codebook import ENTRIES
from .emulation.run import Outcome, emulate_all
from .emulation.task import Emulation
from .exclusions import select
from .folders import without_home
from .measures.table import MEASURES, OF_SESSION, with_ratios
from .measures.whole import Measured, combine, measure_log
from .measures.wording import DETAILS
from .model import Log
from .questionnaires.additions import with_additions
from .questionnaires.answers import Response, list_choices, score_scales, tidy_answers
from .readers.imports import Import
from .readers.store.reading import Part, open_recording, read_store
from .results import Results
from .settings import Settings
from .sources import Source, Store, choose_stores
from .tables import blank_texts, typed_table

_SEGMENT_COLUMNS = [
    *OF_SESSION,
    *("segment", "item", "position"),
    *(entry.name for entry in MEASURES),
    *("word_unit", "hter_label", "esr_note", "flags", "excluded", "excluded_by"),
    *("source", "raw_mt", "mt", "final_text"),
    *(entry.name for entry in DETAILS),
]
_SESSION_COLUMNS = [
    *OF_SESSION,
    *("finished", "task_ms", "orientation_ms", "drafting_ms", "revision_ms"),
    *("visits_ms", "inferred_visits", "missing_events"),
]
_GROUP = {"study": "str", "simulated": bool, "group": "str", "status": "str"}
_PARTICIPANT = {
    "study": "str",
    "participant": "str",
    **_GROUP,
    **dict.fromkeys(["slot", "protocol_version", "missing_events", "stray_events"], float),
}


def load(
    *paths: Source,
    settings: Settings | None = None,
    emulate: bool = True,
    progress: Progress = silent,
    only: Collection[str] | None = None,
    each_log: Callable[[Log], None] | None = None,
) -> Results:
    """Analyse studies, logs of other tools, folders of either, or tables with a row per segment.

    Without `emulate`, the emulated KSR is only what the store has kept or needs no engine.
    `only` names the participants to read, and leaves out surveys and the analyst's scales, which
    need everyone. `each_log` is shown the session model as it is read.
    """
    settings = settings or Settings()
    stores, notes = choose_stores(*paths)
    kept = _Kept(settings)
    for study, part in _parts(stores, settings, progress, only, notes):
        kept.add(study, part)
        if each_log:
            each_log(part.log)
    figures = combine(kept.measured, settings)
    outcomes, errors = emulate_all(kept.emulations, use_engines=emulate, progress=progress)
    sessions, segments = _with_tasks(figures.sessions, figures.segments)
    segments = _segment_table(segments, outcomes)
    participants, counts = kept.people(sessions)
    results = Results(
        segments=segments,
        sessions=_session_table(sessions, segments),
        participants=blank_texts(participants.join(figures.participants, on="participant")),
        participant_counts=counts,
        answers=blank_texts(tidy_answers(kept.responses)),
        choices=list_choices(kept.responses),
        scores=blank_texts(score_scales(kept.responses)),
        gap_lengths=figures.gap_lengths,
        **{
            name: pd.concat([each[name] for each in kept.uses], ignore_index=True)
            for name in aids.NAMES
        },
        settings=settings,
        simulated=_is_simulated(stores, sessions),
        notes=[*notes, *_remarks(segments), *map(without_home, errors)],
        stores={name: store.path for name, store in stores.items() if not store.imported},
    )
    return select(with_additions(results) if only is None else results, settings)


def read_logs(
    *paths: Source,
    settings: Settings | None = None,
    only: Collection[str] | None = None,
    progress: Progress = silent,
    notes: list[str] | None = None,
) -> Iterator[Log]:
    """The session model, some sessions at a time. `notes` is given the files that were not read."""
    stores, found = choose_stores(*paths)
    notes = [] if notes is None else notes
    notes += found
    for _, part in _parts(stores, settings or Settings(), progress, only, notes):
        yield part.log


def keep_emulated(store: Store, progress: Progress) -> list[str]:
    """Work out only the emulated KSR that a store has yet to keep, and say what hindered it."""
    with open_recording(store.path) as recording:
        protocols = [design.protocol for design in recording.designs.values()]
    if not any(each.suggests for one in protocols for each in one.conditions.values()):
        return []
    logs = read_logs(store, progress=progress)
    tasks = [task for log in logs for task in log.emulations.values() if task.engine]
    outcomes, errors = emulate_all(dict(enumerate(tasks)), use_engines=True, progress=progress)
    reasons = Counter(each for each in outcomes.values() if isinstance(each, str))
    return [
        *(f"The emulated KSR is missing for {n} segments: {why}." for why, n in reasons.items()),
        *map(without_home, errors),
    ]


def _parts(
    stores: Mapping[str, Store],
    settings: Settings,
    progress: Progress,
    only: Collection[str] | None,
    notes: list[str],
) -> Iterator[tuple[dict[str, Any], Part]]:
    """At least one, or else the errors of the files are raised."""
    taken: set[str] = set()
    failures: list[InputError] = []
    empty = True
    several = sum(store.has_data or not store.imported for store in stores.values()) > 1
    for name, store in stores.items():
        prefix = f"{name}/" * several
        study = {"study": name, "simulated": store.simulated}
        if store.imported:
            reading = Import(store, name, prefix, settings, taken, notes, failures)
            parts = (Part(log, [], [], Counter()) for log in reading.logs(only, progress))
        else:
            parts = read_store(
                store.path, name, prefix=prefix, settings=settings, progress=progress, only=only
            )
        for part in parts:
            empty = False
            yield study, part
    if empty:
        raise InputError("\n".join(map(str, failures)) or "These files hold no session.")
    notes += [f"Not read: {without_home(str(error))}" for error in failures]


@dataclass
class _Kept:
    """What is kept of each part once it is measured, so that its events can go."""

    settings: Settings
    measured: list[Measured] = field(default_factory=list)
    participants: list[dict[str, Any]] = field(default_factory=list)
    counts: list[dict[str, Any]] = field(default_factory=list)
    responses: list[Response] = field(default_factory=list)
    uses: list[dict[str, pd.DataFrame]] = field(default_factory=list)
    emulations: dict[int, Emulation] = field(default_factory=dict)

    def add(self, study: dict[str, Any], part: Part) -> None:
        measured = measure_log(part.log, self.settings)
        first = sum(len(each.segments) for each in self.measured)
        for number, row in enumerate(measured.segments.index, start=first):
            if row in part.log.emulations:
                self.emulations[number] = part.log.emulations[row]
        self.measured.append(measured)
        self.uses.append(aids.list_uses(part.log))
        self.participants += part.participants
        self.responses += part.responses
        for (group, status), count in part.statuses.items():
            self.counts.append(study | {"group": group, "status": status, "participants": count})

    def people(self, sessions: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The participants and their counts. Those of imported logs are known by their sessions."""
        enrolled = [each["participant"] for each in self.participants]
        others = sessions[~sessions["participant"].isin(enrolled)].drop_duplicates("participant")
        columns = others[["study", "simulated", "participant", "group"]].to_dict("records")
        imported: list[Any] = [row | {"status": "imported", "participants": 1} for row in columns]
        private = {"recruitment_id": "str"} if self.settings.recruitment_ids else {}
        counts = typed_table([*self.counts, *imported], _GROUP | {"participants": int})
        return (
            typed_table([*self.participants, *imported], _PARTICIPANT | private),
            counts.groupby(list(_GROUP), as_index=False).sum(),
        )


def _with_tasks(
    sessions: pd.DataFrame, segments: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Number a participant's imported sessions, if the clock of each says when it began."""
    if "began" not in sessions:
        return sessions, segments
    people = sessions.groupby("participant")
    told = people["began"].transform("nunique") == people["began"].transform("size")
    ranks = people["began"].rank().where(told & (people["task"].transform("count") == 0))
    sessions = sessions.assign(task=sessions["task"].fillna(ranks))
    return sessions, segments.assign(
        task=segments["session"].map(sessions.set_index("session")["task"])
    )


def _segment_table(table: pd.DataFrame, outcomes: Mapping[int, Outcome]) -> pd.DataFrame:
    ideal, reasons = (
        {row: each for row, each in outcomes.items() if isinstance(each, kind)}
        for kind in (int, str)
    )
    table = table.copy().assign(
        ideal_keystrokes=table["ideal_keystrokes"].fillna(pd.Series(ideal, dtype=float)),
        esr_note=pd.Series(reasons, dtype="str"),
        excluded_by="",
    )
    own = pd.DataFrame(table["columns"].tolist(), dtype="str")
    own.columns = pd.Index([_own_name(name, own) for name in own.columns], dtype="str")
    # The copy is in one piece, so pandas does not warn the analyst who adds a column.
    return blank_texts(with_ratios(table)[_SEGMENT_COLUMNS].join(own)).copy()


def _session_table(sessions: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """Without the sums, which depend on what is excluded."""
    ms = segments.groupby("session")["tdur_ms"].sum(min_count=1).round(3)
    ms = ms.reindex(sessions["session"], fill_value=0).to_numpy()
    return blank_texts(sessions.assign(visits_ms=ms)[_SESSION_COLUMNS])


def _is_simulated(stores: Mapping[str, Store], sessions: pd.DataFrame) -> bool:
    """A workbook does not show which kind it holds until it is read."""
    if sessions["simulated"].nunique() > 1:
        raise InputError(
            "These files hold real participants and simulated ones. "
            "The two are never pooled: analyse each kind on its own."
        )
    return bool(sessions["simulated"].any()) or any(store.simulated for store in stores.values())


def _own_name(name: str, own: pd.DataFrame) -> str:
    """A name for one of the researcher's columns that is not one of ours."""
    renamed = name
    while renamed in ENTRIES or (renamed != name and renamed in own):
        renamed = f"text_{renamed}"
    return renamed


def _remarks(segments: pd.DataFrame) -> Iterator[str]:
    total = len(segments)
    if (segments["word_unit"] == "character").any():
        yield "Where the target language is written without spaces, a word is a character."
    for reason, count in segments["esr_note"].value_counts().items():
        if reason:
            yield f"The emulated KSR is empty for {count} of {total} segments: {reason}."
