"""The model's sessions and segments as plain records, with None for what is not known."""

from typing import Any

import pandas as pd

from ..model import Log

_MAY_DIFFER = ("condition", "document", "source_language", "target_language")


def session_record(log: Log, row: int) -> dict[str, Any]:
    return _records(log.sessions.loc[[row]])[0]


def segment_records(log: Log) -> list[dict[str, Any]]:
    return _records(log.segments.assign(**{name: log.of_session(name) for name in _MAY_DIFFER}))


def _records(table: pd.DataFrame) -> list[Any]:
    return table.astype(object).where(table.notna(), None).to_dict("records")
