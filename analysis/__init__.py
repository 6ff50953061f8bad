"""From recorded events to tables of measures."""
