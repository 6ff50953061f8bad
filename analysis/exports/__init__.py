"""Writing what was recorded and measured in the formats of other tools."""
