import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab.engines import EngineError
from tprlab.engines.graphs.knowledge import Knowledge
from tprlab.engines.graphs.lattice import lattice_of
from tprlab.engines.graphs.predictor import GraphPredictor
from tprlab.engines.graphs.refinements import read_refinements
from tprlab.engines.graphs.tokens import joined_tokens
from tprlab.engines.graphs.translations import predict_from


def suggested(texts, prefix, **switches):
    """The texts score lower by 1 each, and only the named refinements are on."""
    steps = [(0, 1, -rank, tuple(joined_tokens(text))) for rank, text in enumerate(texts)]
    refinements = read_refinements({"refinements": "off"} | switches)
    predictor = GraphPredictor(lattice_of(steps, [-math.inf, 0]), refinements, Knowledge())
    return "".join(each.text for each in predictor.suggest(prefix))


CATS = ["el gato duerme", "el perro ladra", "el ratón come", "el presidente habla"]
LONG = ["uno dos tres cuatro cinco seis"]


@pytest.mark.parametrize(
    ("texts", "prefix", "switch", "without", "with_it"),
    [
        (CATS, "el perro ", {"threshold": "0.5"}, "ladra", "duerme"),
        (CATS, "el Perro ", {"case": "on"}, "duerme", "ladra"),
        (CATS, "el raton ", {"accents": "on"}, "duerme", "come"),
        (CATS, "el presidentes ", {"approximate": "0.1"}, "duerme", "habla"),
        (CATS, "el perros ", {"approximate": "0.1"}, "duerme", "duerme"),
        (CATS, "el perros ", {"approximate": "0,2"}, "duerme", "ladra"),
        (CATS, "el perrito ", {"stems": "on"}, "duerme", "ladra"),
        (CATS, "el pr", {"completion": "on"}, " duerme", "esidente habla"),
        (CATS, "el rato", {"completion": "on", "accents": "on"}, " duerme", "n come"),
        (CATS, "el pr", {"desperate": "on", "threshold": "0"}, " duerme", "esidente duerme"),
        (LONG, "uno cinco ", {"last_word": "anywhere"}, "tres cuatro cinco seis", "seis"),
        (LONG, "uno cinco ", {"last_word": "3"}, "tres cuatro cinco seis", "seis"),
        (LONG, "uno cinco ", {"last_word": "2"}, *["tres cuatro cinco seis"] * 2),
        (LONG, "uno dos tres cuatro uno ", {"last_word": "anywhere"}, "seis", LONG[0][4:]),
    ],
)
def test_each_refinement_is_a_switch(texts, prefix, switch, without, with_it):
    assert suggested(texts, prefix) == without
    assert suggested(texts, prefix, **switch) == with_it


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué es «Access2Base» (v. 3.5)? Un e-mail, d'accord.",
        'Il dit\u00a0: "oui" à 20\u202f%.',
        "猫生病了。它用 LibreOffice 写字。",
        "القطة مريضة، أليس كذلك؟",
        "बिल्ली बीमार है।",
    ],
)
def test_a_translation_is_continued_to_the_letter_from_anywhere(text):
    predictor = predict_from([(text, 0)])
    for cut in range(len(text) + 1):
        assert text[:cut] + "".join(each.text for each in predictor.suggest(text[:cut])) == text


def test_alternatives_differ_in_their_first_word_and_leave_out_the_rejected():
    predictor = predict_from([(text, -rank) for rank, text in enumerate(["el gato va", *CATS])])
    found = predictor.suggest("el ", count=3, words=1, rejected=["perro"])
    assert [each.text for each in found] == ["gato", "ratón", "presidente"]
    assert [each.text for each in predictor.suggest("el p", count=2, words=1)] == [
        "erro",
        "residente",
    ]


def test_nothing_is_suggested_from_nothing():
    assert predict_from([]).suggest("a") == predict_from([(" ", 0)]).suggest("") == []


@given(st.lists(st.text('el gatop,.«»"\n\u00a0猫\u0301\ufdd0İß', max_size=14), max_size=5))
def test_an_answer_never_depends_on_earlier_calls(prefixes):
    texts = [("El gato, «el pato».", 0), ("el 猫 topo", -1)]
    warm = predict_from(texts)
    for prefix in prefixes:
        found = warm.suggest(prefix, count=3, details=True)
        assert found == predict_from(texts).suggest(prefix, count=3, details=True)
        assert [each.text for each in found] == [
            each.text for each in warm.suggest(prefix, count=3)
        ]
        assert all(each.text == each.text.rstrip() != "" for each in found)


@pytest.mark.parametrize(
    "option", [{"case": "maybe"}, {"threshold": "-1"}, {"approximate": "10"}, {"last_word": "nan"}]
)
def test_a_wrong_switch_is_named(option):
    with pytest.raises(EngineError, match=f'"{"=".join(*option.items())}" needs'):
        read_refinements(option)
