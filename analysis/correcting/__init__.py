"""Automatic post-editing: its triples, and how much it helps."""
