"""Who translates what, in which condition and in which order."""
