"""The model's segments as plain records, with None for what is not known."""

from typing import Any

from ..model import Log
from ..tables import plain_records

_MAY_DIFFER = ("condition", "document", "source_language", "target_language")


def segment_records(log: Log) -> list[dict[str, Any]]:
    own = {name: log.of_session(name) for name in _MAY_DIFFER}
    return plain_records(log.segments.assign(**own))
