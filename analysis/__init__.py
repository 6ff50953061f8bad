"""From logs to tables: readers, one session model, measures, summaries and exports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .codebook import ENTRIES, describe, methods
    from .csv_files import read_segments
    from .emulation.corpus import emulate
    from .exclusions import select
    from .flags import FLAGS
    from .loading import fill_cache, load, read_logs
    from .quality import ter
    from .results import Results
    from .rules import Rule
    from .settings import Settings
    from .settings_file import read_settings, settings_text
    from .sources import Store, find_stores
    from .statistics.comparison import Comparison
    from .statistics.mixed import mixed_model
    from .summaries import summarize

__all__ = [
    "ENTRIES",
    "FLAGS",
    "Comparison",
    "Results",
    "Rule",
    "Settings",
    "Store",
    "describe",
    "emulate",
    "fill_cache",
    "find_stores",
    "load",
    "methods",
    "mixed_model",
    "read_logs",
    "read_segments",
    "read_settings",
    "select",
    "settings_text",
    "summarize",
    "ter",
]

_MODULES = {
    "Comparison": "statistics.comparison",
    "ENTRIES": "codebook",
    "FLAGS": "flags",
    "Results": "results",
    "Rule": "rules",
    "Settings": "settings",
    "Store": "sources",
    "describe": "codebook",
    "emulate": "emulation.corpus",
    "fill_cache": "loading",
    "find_stores": "sources",
    "load": "loading",
    "methods": "codebook",
    "mixed_model": "statistics.mixed",
    "read_logs": "loading",
    "read_segments": "csv_files",
    "read_settings": "settings_file",
    "select": "exclusions",
    "settings_text": "settings_file",
    "summarize": "summaries",
    "ter": "quality",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command that analyses nothing does not wait for pandas."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
