"""The model's sessions and segments as plain records, with None for what is not known."""

from typing import Any

from ..model import Log
from ..tables import plain_records

_MAY_DIFFER = ("condition", "document", "source_language", "target_language")


def session_record(log: Log, row: int) -> dict[str, Any]:
    return plain_records(log.sessions.loc[[row]])[0]


def segment_records(log: Log) -> list[dict[str, Any]]:
    own = {name: log.of_session(name) for name in _MAY_DIFFER}
    return plain_records(log.segments.assign(**own))
