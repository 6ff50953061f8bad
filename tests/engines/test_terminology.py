from tests.scripted import ScriptedEngine
from tests.studies import T5
from tprlab import engines
from tprlab.engines.terminology import Swap, choose_swaps, open_with
from tprlab.texts.terms.glossary import Term
from tprlab.texts.terms.matching import TermFinder

FINDER = TermFinder(
    [Term("tube", ("chambre à air",)), Term("rim", ("jante",)), Term("stem", ("potence",))], "en"
)
SOURCE = "tube rim stem"
ENGINE = ScriptedEngine(
    {
        SOURCE: ["tuyau jante tige"],
        "chambre à air rim stem": ["chambre à air jante tige"],
        "chambre à air rim potence": ["chambre à air jante puissance"],
        "chambre à air rim Potence": ["chambre à air bord potence"],
    }
)


def test_only_swaps_that_gain_a_term_are_kept():
    swaps, translation = choose_swaps(ENGINE, SOURCE, FINDER.find(SOURCE), "fr")
    assert swaps == (Swap(0, 4, "chambre à air"),)
    assert translation == "chambre à air jante tige"


def test_alignments_point_into_the_source_that_the_participant_sees():
    predictor = open_with(ENGINE, SOURCE, [Swap(0, 4, "chambre à air")])
    (suggestion,) = predictor.suggest("", details=True)
    words = [SOURCE[start:end] for start, end in suggestion.alignment]
    assert words == ["tube", "tube", "tube", "rim", "stem"]


def test_a_neural_engine_takes_up_a_term_that_it_did_not_know():
    engine, source = engines.load(T5, source="en", target="fr"), "Tighten the bolt on the stem."
    assert "potence" not in engine.translate(source)
    swaps, translation = choose_swaps(engine, source, FINDER.find(source), "fr")
    assert "potence" in translation
    half_typed = translation[: translation.index("potence") + 3]
    assert open_with(engine, source, swaps).suggest(half_typed)[0].text.startswith("ence")
