"""The dashboard, the report, and their tables and figures for a notebook."""

lazy from .notebook import effects_figure, figure, table
lazy from .report.writing import write_report

__all__ = ["effects_figure", "figure", "table", "write_report"]
