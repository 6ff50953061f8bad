import pytest

from tprlab.texts.stems import find_phrase
from tprlab.texts.terms.extraction import extract_terms
from tprlab.texts.terms.glossary import Term
from tprlab.texts.terms.matching import TermFinder, find_uses

CASES = [
    ("en", "battery", "Two Batteries.", ["Batteries"]),
    ("en", "car", "A card, a scar and cars.", ["cars"]),
    ("en", "university", "The universe.", []),
    ("en", "IT", "Is it IT?", ["IT"]),
    ("en", "file name", "Save the file. Name it.", []),
    ("en", "C++", "C and C++", ["C++"]),
    ("fr", "pneu", "Les pneus et le pneumatique", ["pneus"]),
    ("fr", "selle", "Du sel sur les selles", ["selles"]),
    ("fr", "chambre à air", "Deux chambres à air", ["chambres à air"]),
    ("fr", "écrou", "Serrez l’écrou", ["écrou"]),
    ("fr", "pare-feu", "un pare feu", ["pare feu"]),
    ("fr", "rayon", "Le rayonnement des rayons", ["rayons"]),
    ("fr", "serrer", "Serrez-le", ["Serrez"]),
    ("es", "freno", "El frenado de los frenos", ["frenos"]),
    ("es", "presión máxima", "Las presiones máximas", ["presiones máximas"]),
    ("de", "Schlauch", "Die Schläuche", ["Schläuche"]),
    ("ru", "камера", "Замените камеру", ["камеру"]),
    ("ar", "كتاب", "قرأت الكتاب", ["الكتاب"]),
    ("tr", "ışık", "IŞIK yandı", ["IŞIK"]),
    ("zh", "自行车", "我的自行车很新", ["自行车"]),
    ("cy", "beic", "Fy meic a beic", ["beic"]),
]


@pytest.mark.parametrize(("language", "term", "text", "expected"), CASES)
def test_a_term_is_found_in_its_forms_and_nowhere_else(language, term, text, expected):
    assert [text[start:end] for start, end in find_phrase(term, text, language)] == expected
    found = TermFinder([Term(term, ("x",))], language).find(text)
    assert [text[each.start : each.end] for each in found] == expected


TERMS = [
    Term("brake", ("frein",)),
    Term("brake pad", ("patin de frein", "plaquette"), ("tampon de frein",)),
]


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        (
            "Les patins de frein du frein",
            [("preferred", "patins de frein"), ("preferred", "frein")],
        ),
        ("Les patins de frein", [("preferred", "patins de frein"), ("other", "")]),
        ("Les plaquettes des freins", [("admitted", "plaquettes"), ("preferred", "freins")]),
        ("Le tampon de frein", [("forbidden", "tampon de frein"), ("other", "")]),
        ("", [("other", ""), ("other", "")]),
    ],
)
def test_the_longest_term_counts_and_no_word_counts_twice(translation, expected):
    found = TermFinder(TERMS, "en").find("The brake pads of the brake")
    assert [(each.start, each.end) for each in found] == [(4, 14), (22, 27)]
    assert find_uses(found, translation, "fr") == expected


def test_a_term_that_occurs_twice_is_due_twice():
    found = TermFinder(TERMS, "en").find("One brake, another brake")
    assert [use.approved for use in find_uses(found, "Un frein, un autre", "fr")] == [True, False]


def test_candidates_recur_and_are_not_mere_parts_of_longer_ones():
    texts = ["Check the brake pads.", "A brake pad wears.", "The brake pad of a brake, the brake."]
    found = [(each.term, each.count, each.score) for each in extract_terms(texts, "en")]
    # 3 * log2(3), and (5 - 3) * log2(2).
    assert found == [("brake pad", 3, 4.75), ("brake", 5, 2)]
