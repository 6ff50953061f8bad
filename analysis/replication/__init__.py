"""The papers' comparisons of engines, on a corpus of the researcher's."""
