"""From logs to tables: readers, one session model, measures, summaries and exports."""

lazy from .codebook import ENTRIES, describe, methods
lazy from .csv_files import read_segments
lazy from .emulation.corpus import emulate
lazy from .exclusions import select
lazy from .exports.formats import export
lazy from .flags import FLAGS
lazy from .loading import load, read_logs
lazy from .quality import ter
lazy from .results import Results
lazy from .rules import Rule
lazy from .settings import Settings
lazy from .settings_file import read_settings, settings_text
lazy from .sources import Store, find_stores
lazy from .statistics.comparison import Comparison
lazy from .statistics.mixed import mixed_model
lazy from .summaries import summarize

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
    "export",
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
