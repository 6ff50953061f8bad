"""How far a text is from its references."""

from .translation_edit_rate import ter

__all__ = ["ter"]
