import pytest

from tests.scripted import ScriptedEngine, ScriptedPredictor
from tprlab.engines import Suggestion
from tprlab.engines.lookup.concordance import Concordancer
from tprlab.engines.lookup.interface import PhraseOptions
from tprlab.engines.lookup.options import phrase_options
from tprlab.engines.lookup.wordings import other_wordings
from tprlab.engines.pairs import read_pairs
from tprlab.texts.terms.glossary import Term
from tprlab.texts.terms.matching import TermFinder

CORPUS = [
    ("Patch the inner tube.", "Réparez la chambre à air."),
    ("The inner tube is flat.", "La chambre à air est à plat."),
    ("Buy inner tubes here.", "Achetez une chambre à air ici."),
    ("My inner tube burst.", "Mon boyau a éclaté."),
    ("The inner ring is a tube.", "L'anneau intérieur est un tube."),
    ("Look for the inner", "Cherchez l'intérieur"),
    ("tube in the room.", "tube dans la chambre."),
]


def marked(example):
    spans = ((example.source, example.source_span), (example.target, example.target_span))
    return tuple(span and text[slice(*span)] for text, span in spans)


def test_hits_are_grouped_by_their_translation():
    found = Concordancer(CORPUS, "en", "fr").search("Inner tube")
    assert (found.side, found.sentences) == ("source", 4)
    assert [(g.translation, g.share) for g in found.groups] == [("chambre à air", 0.75), ("", 0.25)]
    assert sorted(map(marked, found.groups[0].examples)) == [
        *[("inner tube", "chambre à air")] * 2,
        ("inner tubes", "chambre à air"),
    ]
    assert list(map(marked, found.groups[1].examples)) == [("inner tube", None)]


@pytest.mark.parametrize(
    ("query", "side", "found_in", "sentences"),
    [("chambre", "source", "target", 4), ("tube", "target", "target", 2), ("", "source", "", 0)],
)
def test_either_language_is_searched(query, side, found_in, sentences):
    found = Concordancer(CORPUS, "en", "fr").search(query, side)
    assert found.sentences == sentences
    assert not sentences or found.side == found_in


def test_a_real_corpus(shared_data):
    pairs = read_pairs(shared_data / "libreoffice-help" / "train.tsv", "en", "es")[::3]
    found = Concordancer(pairs, "en", "es").search("pivot table")
    assert found.sentences == sum("pivot table" in source.lower() for source, _ in set(pairs))
    assert found.groups[0].translation == "tabla dinámica"


WAYS = [
    "Il faut réserver votre billet.",
    "Il convient de retenir votre billet.",
    "Il faut prendre votre billet.",
    "Il Faut réserver, votre billet.",
]


def test_a_wording_ends_where_the_text_goes_on():
    found = other_wordings(ScriptedPredictor(WAYS), WAYS[0], 3, 16, count=5)
    assert sorted(found) == ["convient de retenir", "faut prendre"]


def test_options_come_from_the_aligned_words():
    source = "The cat is sick."
    engine = ScriptedEngine({source: ["Le chat est malade.", "Le matou est malade."]})
    assert phrase_options(engine, source, ("en", "fr")) == [
        PhraseOptions(4, 7, ("chat", "matou")),
        PhraseOptions(11, 15, ("malade",)),
    ]


def test_without_alignment_phrases_are_translated_alone(monkeypatch):
    monkeypatch.setattr(ScriptedPredictor, "_described", lambda *given: Suggestion(given[-1]))
    engine = ScriptedEngine({"A cat": ["Un chat"], "cat": ["félin"]})
    assert phrase_options(engine, "A cat", ("en", "fr")) == [PhraseOptions(2, 5, ("félin",))]


def test_an_engine_may_have_options_of_its_own():
    class WithTable(ScriptedEngine):
        def phrase_options(self, source, count):
            return [PhraseOptions(start, 5, ("chat", "matou", "félin")) for start in (0, 2)]

    engine, pair = WithTable({}), ("en", "fr")
    assert phrase_options(engine, "A cat", pair) == [
        PhraseOptions(2, 5, ("chat", "matou", "félin"))
    ]
    terms = TermFinder([Term("cat", ("félin",), ("matou",))], "en").find("A cat")
    assert phrase_options(engine, "A cat", pair, terms=terms) == [
        PhraseOptions(2, 5, ("félin", "chat"))
    ]
