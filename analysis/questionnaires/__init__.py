"""Answers to questionnaires, and their summaries."""
