"""Automatic post-editing: a small network that decides what to keep, delete and insert."""
