"""The ready lists of error categories, by group. The wording has each name as `error_<name>`."""

TYPOLOGIES: dict[str, dict[str, list[str]]] = {
    # MQM's seven dimensions, with the commonest error types of three of them.
    "mqm": {
        "accuracy": ["mistranslation", "omission", "addition", "untranslated"],
        "linguistic_conventions": ["grammar", "spelling", "punctuation"],
        "style": ["register", "awkward", "unidiomatic"],
        "": ["terminology", "locale_conventions", "audience_appropriateness", "design_and_markup"],
    },
    "mossop": {
        "transfer": ["accuracy", "completeness"],
        "content": ["logic", "facts"],
        "language": ["smoothness", "tailoring", "sublanguage", "idiom", "mechanics"],
        "presentation": ["layout", "typography", "organization"],
    },
}

SEVERITIES = {"minor": 1.0, "major": 5.0, "critical": 25.0}
"""Each with its penalty."""
