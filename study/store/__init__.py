"""The one SQLite file that holds everything a study records."""
