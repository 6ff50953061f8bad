"""Prediction from a search graph: the typed text is matched to a path, and the path goes on."""
