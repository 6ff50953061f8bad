"""Readers of logs, each into the one session model."""
