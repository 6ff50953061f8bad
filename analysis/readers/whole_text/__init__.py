"""Logs of one running text, in which nobody opens or leaves a segment."""
