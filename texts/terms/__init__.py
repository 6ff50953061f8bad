"""Terminology: reading a glossary, finding its terms in texts, and proposing new ones."""
