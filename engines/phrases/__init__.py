"""A phrase-based system: trained from a parallel corpus, and decoding into a search graph."""
