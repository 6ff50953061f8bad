"""The emulated KSR of a study: what the ideal typist needs for each final text."""
