import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab.engines.revising.changes import changes_between, putting
from tprlab.engines.revising.following import followed
from tprlab.engines.revising.interface import Phrase, Translation
from tprlab.engines.revising.picking import pick, suggested_pick

SOURCE = "The black cat sleeps here, today."
PAIRS = [
    ("The", "Le", 0.1),
    ("cat", "chat", 0.6),
    ("black", "noir", 0.2),
    ("sleeps", "dort", 0.3),
    ("here", "ici", 0.1),
    (",", ",", 0.9),
    ("today", "ce jour", 0.4),
    (".", ".", 0.0),
]
TEXT = "Le chat noir dort ici, ce jour."


def span(text, part):
    return re.search(re.escape(part), text).span()


MT = Translation(TEXT, tuple(Phrase(span(SOURCE, a), span(TEXT, b), d) for a, b, d in PAIRS))


def revisions(translation):
    changed = [phrase for phrase in translation.phrases if phrase.state == "revised"]
    return {SOURCE[slice(*phrase.source)]: translation.wording(phrase) for phrase in changed}


@pytest.mark.parametrize(
    ("side", "words", "expected"),
    [
        ("source", "black", ("black", "noir")),
        ("target", "our", ("today", "ce jour")),
        ("source", "black cat", ("black cat", "chat noir")),
        # Neither pair is unbroken on the other side without the third word.
        ("target", "Le chat", ("The black cat", "Le chat noir")),
        ("source", "cat sleeps", ("black cat sleeps", "chat noir dort")),
    ],
)
def test_a_pick_is_whole_on_both_sides(side, words, expected):
    translation, number = pick(MT, side, span(SOURCE if side == "source" else TEXT, words))
    phrase = translation.phrases[number]
    assert (SOURCE[slice(*phrase.source)], translation.wording(phrase)) == expected


def test_the_suggested_pick_is_the_most_doubtful_open_word():
    assert suggested_pick(MT) == 1
    assert suggested_pick(followed(MT, TEXT.replace("chat", "chien"))) == 6


@pytest.mark.parametrize(
    ("text", "picked", "expected"),
    [
        (TEXT, None, {}),
        ("Le chat noir rêve ici, ce soir.", None, {"sleeps": "rêve", "today": "ce soir"}),
        ("Le chat dort ici, ce jour.", None, {"black": ""}),
        ("Le chat noir dort bien ici, ce jour.", None, {"here": "bien ici"}),
        ("Le chat noir dort bien ici, ce jour.", 3, {"sleeps": "dort bien"}),
        ("Le chat noir ici dort, ce jour.", None, {"sleeps here": "ici dort"}),
        ("Le chat noir dort ici , ce jour.", None, {"here,": "ici ,"}),
        ("Un chien noir dort ici, ce jour.", None, {"The black cat": "Un chien noir"}),
        ("", None, {SOURCE: ""}),
    ],
)
def test_what_was_typed_becomes_a_revision(text, picked, expected):
    assert revisions(followed(MT, text, picked)) == expected


EDITS = st.tuples(st.integers(0, 32), st.integers(0, 8), st.text("ab ,é猫😀\n", max_size=5))


@given(st.lists(st.tuples(EDITS, st.booleans()), max_size=5))
def test_no_typed_letter_is_left_where_the_engine_could_change_it(steps):
    translation = MT
    for (start, length, typed), picked in steps:
        old = translation
        text = old.text[:start] + typed + old.text[start + length :]
        translation = followed(old, text, start % len(old.phrases) if picked else None)
        assert translation.fits(SOURCE)
        wordings = [translation.wording(phrase) for phrase in translation.phrases]
        assert "".join("".join(wordings).split()) == "".join(text.split())
        for phrase, wording in zip(translation.phrases, wordings, strict=True):
            if phrase.state == "open":
                assert (SOURCE[slice(*phrase.source)], wording, phrase.doubt) in PAIRS

        rebuilt = old.text
        for change in reversed(changes_between(old.text, text)):
            rebuilt = change.applied(rebuilt)
        assert rebuilt == text


@pytest.mark.parametrize(
    ("marked", "wording", "expected"),
    [
        ("a [b] c", "x y", "a x y c"),
        ("a[, b] c", "x", "a x c"),
        ("a [b] c", ", x", "a, x c"),
        ("[le] homme", "l'", "l'homme"),
        ("a [b].", "", "a."),
        ("a[] c", "b", "a b c"),
        ("猫[病]了", "生病", "猫生病了"),
    ],
)
def test_a_wording_is_put_in_with_the_spaces_that_are_due(marked, wording, expected):
    text = re.sub(r"[][]", "", marked)
    assert (
        putting(text, (marked.index("["), marked.index("]") - 1), wording).applied(text) == expected
    )
