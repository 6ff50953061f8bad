"""What is doubtful about a segment. Nothing is dropped: it is flagged."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..texts.words import count_words
from .measures.aids import time_in_aids
from .model import Log, lengths
from .replay import Replay, texts_or_none
from .settings import Settings


class Flag(NamedTuple):
    excludes: bool
    """Whether the segment's figures are unfinished or corrupt, and so stay out of summaries."""
    template: str


FLAGS = {
    "unconfirmed": Flag(True, "The segment was never confirmed."),
    "corrupt_visit": Flag(True, "PET went on logging a visit while other units were worked on."),
    "replay_mismatch": Flag(True, "A visit's edits do not lead to the text that it ended with."),
    "resume_mismatch": Flag(True, "A visit does not start from the text that the last ended with."),
    "missing_events": Flag(True, "Some of the segment's events never reached the store."),
    "malformed_events": Flag(True, "An edit or a confirmation lies outside every visit."),
    "excluded_in_table": Flag(True, "The table that it was read from marks it as excluded."),
    "changed_after_confirming": Flag(
        False, "The text was changed after its last confirmation, which is still the final text."
    ),
    "engine_failure": Flag(False, "The engine could not give a suggestion."),
    "network_failure": Flag(False, "A suggestion did not come through the network."),
    "aid_failure": Flag(False, "A look-up or a request to the assistant got no answer."),
    "browser_translation": Flag(False, "The browser had translated the page."),
    "unkeyed_text": Flag(False, "Text changed without keys: dictation, an assistant or a script."),
    "long_absence": Flag(
        False,
        "The page was hidden or unfocused for {absence_ms} ms or more at a stretch, or there is a "
        "gap of {fdur_ms} ms or more. Not raised where outside resources are allowed.",
    ),
    "outside_paste": Flag(
        False, "{paste_characters} characters or more were pasted at once from outside the page."
    ),
    "too_fast": Flag(
        False,
        "The segment was confirmed in less than {reading_ms_per_word} ms for each source word, "
        "which is too fast to have read it.",
    ),
    "untimed": Flag(
        False,
        "The segment was not edited, and the log does not say when it was read. Its times are 0, "
        "and any reading counts in the segment that was edited next.",
    ),
}


def find_flags(log: Log, gaps: pd.DataFrame, settings: Settings) -> dict[str, np.ndarray]:
    """The columns `flags` and `excluded`."""
    raised = {name: np.zeros(len(log.segments), dtype=bool) for name in FLAGS}
    told = zip(log.flags["flag"], log.flags["segment_row"], strict=True)
    found = (*_of_texts(log), *_of_pace(log, gaps, settings), *_of_conduct(log, gaps, settings))
    for name, rows in (*told, *found):
        raised[name][rows] = True
    names = np.array(list(FLAGS))
    table = np.column_stack(list(raised.values()))
    excluding = [raised[name] for name, flag in FLAGS.items() if flag.excludes]
    return {
        "flags": np.array(
            [" ".join(names[row]) if row.any() else "" for row in table], dtype=object
        ),
        "excluded": np.logical_or.reduce(excluding),
    }


def _of_texts(log: Log) -> Iterator[tuple[str, int | np.ndarray]]:
    yield "unconfirmed", ~log.segments["confirmed"].to_numpy()
    # The visits of a running text were made by replaying it, and its reader has judged that.
    if log.sessions["inferred_visits"].all():
        return
    replay = Replay(log.visits, log.edits)
    starts, ends = (texts_or_none(log.visits[name]) for name in ("start_text", "end_text"))
    trimmed = str.strip if "trims" in log.sessions else str
    left_with: dict[int, str | None] = {}

    def differ(text: str | None, other: str) -> bool:
        return text is not None and trimmed(text) != trimmed(other)

    for visit_row, row in enumerate(log.visits["segment_row"].tolist()):
        start, end, replayed = starts[visit_row], ends[visit_row], replay.text(visit_row)
        if start is not None and (replayed is None or differ(end, replayed)):
            yield "replay_mismatch", row
        if start is not None and differ(left_with.get(row), start):
            yield "resume_mismatch", row
        left_with[row] = replayed if end is None else end

    for row, final in enumerate(texts_or_none(log.segments["final_text"])):
        if final is not None and differ(left_with.get(row), final):
            yield "changed_after_confirming", row


def _of_pace(log: Log, gaps: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, np.ndarray]]:
    inferred = log.of_session("inferred_visits").to_numpy()
    visited = np.isin(log.segments.index, log.visits["segment_row"])
    yield "untimed", inferred & ~visited

    ms = np.where(visited, log.total(gaps, gaps["ms"]) + time_in_aids(log), np.nan)
    if log.stated is not None and "tdur_ms" in log.stated:
        ms = np.where(visited, ms, log.stated["tdur_ms"].reindex(log.segments.index))
    sources = log.segments["source"].fillna("")
    # No word is shorter than a character, so few sources need their words counted.
    fast = ms < sources.str.len().to_numpy() * settings.reading_ms_per_word
    fast &= ~inferred & log.segments["confirmed"].to_numpy()
    words = np.array([count_words(source) for source in sources[fast]])
    yield "too_fast", np.flatnonzero(fast)[ms[fast] < words * settings.reading_ms_per_word]


def _of_conduct(
    log: Log, gaps: pd.DataFrame, settings: Settings
) -> Iterator[tuple[str, np.ndarray]]:
    edits = log.edits
    yield "unkeyed_text", log.total(edits, edits["origin"] == "unkeyed") > 0
    large = edits["outside"] & (edits["insertions"] >= settings.paste_characters)
    yield "outside_paste", log.total(edits, large) > 0

    absences = log.total(gaps, gaps["ms"] >= settings.fdur_ms)
    absences += time_in_aids(log) - time_in_aids(log, below_ms=settings.fdur_ms)
    if log.absences is not None:
        absences += log.total(log.absences, lengths(log.absences) >= settings.absence_ms)
    yield "long_absence", (absences > 0) & ~log.of_session("outside_resources").to_numpy()
