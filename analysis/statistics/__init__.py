"""From the table of segments to effects: mixed models, ratios of sums, and power."""
