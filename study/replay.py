"""Rebuilding a text from its recorded changes."""


def apply_edit(text: str, offset: int, removed: str, inserted: str) -> str | None:
    """The text after one change, or None if the change does not fit it."""
    if offset > len(text) or not text.startswith(removed, offset):
        return None
    return text[:offset] + inserted + text[offset + len(removed) :]
