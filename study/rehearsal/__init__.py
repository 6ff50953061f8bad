"""Simulated participants, sent through the real server and engines.

They show that a study runs and what its analysis will look like. They are no model of people, and
a difference between conditions in their data means nothing.
"""
