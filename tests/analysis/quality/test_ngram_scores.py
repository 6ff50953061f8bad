from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF

from tests.analysis.quality.oracle import lines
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


PIECES = [*"ab .,-1\n\u00a0猫病'$", "ab ", "&amp;", "<skipped>", "😀", "  "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=60)
@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS.filter(str.strip), min_size=1, max_size=3))))
def test_any_texts_score_as_in_sacrebleu(rows):
    hypotheses, references = [row[0] for row in rows], [row[1] for row in rows]
    for language, tokenizer in [("fr", "13a"), ("zh", "zh"), ("th", "char")]:
        scorer = BLEU(tokenize=tokenizer, effective_order=True)
        expected = [scorer.sentence_score(*row).score for row in rows]
        assert bleu(hypotheses, references, language)["bleu"].tolist() == expected
    expected = [CHRF().sentence_score(*row).score for row in rows]
    assert chrf(hypotheses, references)["chrf"].tolist() == expected


@pytest.mark.parametrize(
    ("language", "ours", "theirs"),
    [("es", "spa", ["spa-MX", "fra"]), ("zh", "zho-CN", ["zho-CN"]), ("ar", "arb", ["arb"])],
)
def test_news_scores_as_in_sacrebleu(shared_data, language, ours, theirs):
    def read(name):
        return [normalize("NFC", line) for line in lines(shared_data / "ntrex" / f"ref.{name}.txt")]

    hypotheses = [line[:20] + line[25:] for line in read(ours)[:300]]
    streams = [read(name)[:300] for name in theirs]
    references = list(zip(*streams, strict=True))
    expected = BLEU(trg_lang=language).corpus_score(hypotheses, streams).score
    assert corpus_bleu(bleu(hypotheses, references, language)).score == expected
    expected = CHRF().corpus_score(hypotheses, streams).score
    assert corpus_chrf(chrf(hypotheses, references)).score == expected
