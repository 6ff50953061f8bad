"""Plotly figures, each a pure function of the analysis's tables."""
