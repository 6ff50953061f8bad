"""The report: one HTML file, made from the same tables and figures as the dashboard."""
