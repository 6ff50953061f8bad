"""Translating again, with both engines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engines.phrases import toy
from tprlab.engines import EngineError
from tprlab.engines.graphs.translations import predict_from
from tprlab.engines.phrases.engine import PhraseEngine, Settings
from tprlab.engines.phrases.training import train
from tprlab.engines.revising.following import followed, revised
from tprlab.engines.revising.interface import Phrase, Translation, reviser_of
from tprlab.engines.revising.picking import pick

SOURCES = [
    "The old cow sees the red door.",
    "The cat wants the book, the dog finds\u00a042. The small horse buys the new table.",
]
WORDINGS = [
    "vaca",
    "la maison",
    "Zork",
    "",
    "l'",
    ", et",
    "猫 😀",
    "a b c d e f g h i j k",
    "Fin. Puis",
]


@pytest.fixture(scope="module")
def phrases():
    return PhraseEngine("toy", train(toy.pairs(500), tuned=False), Settings())


@pytest.fixture(params=["t5", "phrases"], scope="module")
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def revisers(engine):
    return {source: reviser_of(engine, source) for source in SOURCES}


def test_the_phrases_are_those_of_the_engines_own_mt(engine, revisers):
    for source, reviser in revisers.items():
        assert reviser.translate().text == engine.translate(source)
        assert reviser.translate().fits(source)


CYCLES = st.tuples(
    st.sampled_from(["source", "target"]),
    st.integers(0, 70),
    st.sampled_from([0, 0, 6, 45]),
    st.sampled_from(WORDINGS) | st.integers(0, 2),
    st.booleans(),
)


@settings(max_examples=25)
@given(st.sampled_from(SOURCES), st.lists(CYCLES, min_size=2, max_size=4))
def test_every_picked_phrase_survives_each_later_cycle(revisers, source, cycles):
    reviser, chosen = revisers[source], {}
    translation = reviser.translate()
    for side, start, length, wording, typed in cycles:
        translation, number = pick(translation, side, (start, start + length))
        phrase = translation.phrases[number]
        if isinstance(wording, int):
            wording = [*reviser.options(translation, phrase, 3), "x", "y", "z"][wording]
        edited = revised(translation, number, wording)
        if typed and edited.text != translation.text:
            edited = followed(translation, edited.text, number)
            chosen |= {
                each.source: edited.wording(each)
                for each in edited.phrases
                if each.state == "revised"
            }
        else:
            chosen[phrase.source] = wording
        translation = reviser.translate_again(edited)

        assert translation.fits(source)
        kept = {each.source: translation.wording(each) for each in translation.phrases}
        # A later pick that takes an earlier one in replaces it.
        chosen = {own: text for own, text in chosen.items() if not within(own, chosen)}
        for own, text in chosen.items():
            assert (kept[own][:1].lower(), kept[own][1:]) == (text[:1].lower(), text[1:])


def within(span, others):
    return any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in others)


def span(text, words):
    return text.index(words), text.index(words) + len(words)


@pytest.mark.parametrize(
    ("name", "source", "pair", "wording", "expected"),
    [
        (
            "phrases",
            "The cow sees the old door.",
            ("door", "puerta"),
            "libro",
            "La vaca ve el libro viejo.",
        ),
        ("phrases", "The cow sees the door.", ("The cow", "La vaca"), "Zork", "Zork ve la puerta."),
        (
            "t5",
            "We saw that the house is small. It is old.",
            ("house", "maison"),
            "bâtiment",
            "Nous avons vu que le bâtiment est petit. C'est vieux.",
        ),
    ],
)
def test_the_words_around_a_revision_come_to_agree(request, name, source, pair, wording, expected):
    reviser = reviser_of(request.getfixturevalue(name), source)
    mt = reviser.translate().text
    picked = Translation(mt, (Phrase(span(source, pair[0]), span(mt, pair[1])),))
    assert reviser.translate_again(revised(picked, 0, wording)).text == expected


@pytest.mark.parametrize(
    ("name", "words", "option"), [("t5", "maison", "résidence"), ("phrases", "la casa", "el casa")]
)
def test_options_and_links_are_of_the_picked_words(request, name, words, option):
    source = "The cat sees the house"
    reviser = reviser_of(request.getfixturevalue(name), source)
    mt = reviser.translate().text
    phrase = Phrase(span(source, "the house" if " " in words else "house"), span(mt, words))
    options = reviser.options(Translation(mt, (phrase,)), phrase, 8)
    assert option in options
    assert words not in options
    assert (span(source, "house"), span(mt, words.split()[-1])) in reviser.links(mt)


def test_an_answer_does_not_depend_on_earlier_calls(engine, revisers):
    source = SOURCES[1]
    edited = revised(revisers[source].translate(), 2, "Zork")
    assert revisers[source].translate_again(edited) == reviser_of(engine, source).translate_again(
        edited
    )


def test_other_engines_are_refused():
    with pytest.raises(EngineError, match="neural or a phrase-based"):
        reviser_of(predict_from([]), "A cat.")
