"""From logs to tables: readers, one session model, measures, summaries and exports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .codebook import ENTRIES, describe, methods
    from .csv_files import read_segments
    from .flags import FLAGS
    from .loading import fill_cache, load
    from .quality import ter
    from .results import Results
    from .settings import Settings
    from .sources import Store, find_stores
    from .summaries import summarize

__all__ = [
    "ENTRIES",
    "FLAGS",
    "Results",
    "Settings",
    "Store",
    "describe",
    "fill_cache",
    "find_stores",
    "load",
    "methods",
    "read_segments",
    "summarize",
    "ter",
]

_MODULES = {
    "ENTRIES": "codebook",
    "FLAGS": "flags",
    "Results": "results",
    "Settings": "settings",
    "Store": "sources",
    "describe": "codebook",
    "fill_cache": "loading",
    "find_stores": "sources",
    "load": "loading",
    "methods": "codebook",
    "read_segments": "csv_files",
    "summarize": "summaries",
    "ter": "quality",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command that analyses nothing does not wait for pandas."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
