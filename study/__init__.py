"""A study from its protocol to its stored events."""
