"""Fuzzy matches from a translation memory."""
