"""The reviewer distance (Sanchis-Trilles et al. 2014, as Tsoukala 2014 reports it in 4.1.2)."""

from rapidfuzz.distance import Levenshtein

from ...texts.words import split_words


def reviewer_edits(text: str, revised: str) -> tuple[int, int]:
    """The fewest word edits from one to the other, and those plus the words that stay.

    Of several ways with that many edits, the one that keeps the most words counts.
    """
    before, after = split_words(text), split_words(revised)
    # A replacement costs a little more, so that the remainder counts the replacements.
    unit = len(before) + 1
    cost = Levenshtein.distance(before, after, weights=(unit, unit, unit + 1))
    edits, replaced = divmod(cost, unit)
    kept = (len(before) + len(after) - edits - replaced) // 2
    return edits, edits + kept
