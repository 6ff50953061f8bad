import pytest
from sacrebleu.metrics import BLEU, CHRF

from tprlab.analysis.quality import bleu, chrf, corpus_bleu, corpus_chrf

HYPOTHESES = ["", "", "Sí.", "El gato negro duerme en la casa.", "Hoy no llueve en la ciudad", "ya"]
STREAMS = [
    ["", "nada", "Sí.", "El gato duerme en la casa.", "No llueve hoy en la ciudad.", ""],
    [None, None, "Claro.", "Un gato negro duerme en casa", None, None],
]
REFERENCES = list(zip(*STREAMS, strict=True))


@pytest.mark.parametrize(("metric", "scorer"), [(bleu, BLEU(effective_order=True)), (chrf, CHRF())])
def test_segments_score_as_in_sacrebleu(metric, scorer):
    expected = [
        scorer.sentence_score(*pair).score for pair in zip(HYPOTHESES, REFERENCES, strict=True)
    ]
    scores = metric(HYPOTHESES, REFERENCES)[metric.__name__].tolist()
    assert scores == expected
    assert scores[:3] + scores[5:] == pytest.approx([0, 0, 100, 0])


@pytest.mark.parametrize("rows", [slice(None), slice(2, 3), slice(3, 5)])
@pytest.mark.parametrize(
    ("metric", "pool", "scorer"), [(bleu, corpus_bleu, BLEU()), (chrf, corpus_chrf, CHRF())]
)
def test_any_rows_pool_to_sacrebleus_corpus_score(metric, pool, scorer, rows):
    expected = scorer.corpus_score(HYPOTHESES[rows], [stream[rows] for stream in STREAMS])
    assert pool(metric(HYPOTHESES, REFERENCES)[rows]).score == expected.score
    assert pool(metric(HYPOTHESES[rows], REFERENCES[rows])).signature == str(scorer.get_signature())


def test_counts_are_under_their_names():
    row = bleu(["a b c"], ["a b d e"]).iloc[0]
    assert (row.hypothesis_length, row.reference_length) == (3, 4)
    assert (row.matched_2grams, row.hypothesis_2grams) == (1, 2)
    row = chrf(["abc"], ["abde"]).iloc[0]
    assert (row.matched_2grams, row.hypothesis_2grams, row.reference_2grams) == (1, 2, 3)
