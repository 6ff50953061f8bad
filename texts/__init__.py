"""Texts as researchers have them, and the words and sentences in them."""
