"""Emulated typists: over a corpus before a study, and over its final texts after it."""
