import pytest

from tprlab.analysis.quality import cer, corpus_cer, corpus_wer, wer


@pytest.mark.parametrize(
    ("metric", "hypothesis", "reference", "counts", "length", "rate"),
    [
        (wer, "", "", [0, 0, 0], 0, 0),
        (wer, "", "a b", [2, 0, 0], 2, 1),
        (wer, "a b", "", [0, 2, 0], 0, 1),
        (wer, "The  cat sat", "the cat sat down", [1, 0, 1], 4, 0.5),
        (wer, "c a b", "a b c", [1, 1, 0], 3, 2 / 3),
        (wer, "我喜欢黑猫", "我喜欢白猫", [0, 0, 1], 5, 0.2),
        (wer, "a b", ["x y z w", "a c"], [0, 0, 1], 3, 1 / 3),
        (cer, "", "", [0, 0, 0], 0, 0),
        (cer, "ab", " ", [0, 2, 0], 0, 1),
        (cer, "kitten", "sitting", [1, 0, 2], 7, 3 / 7),
        (cer, "a b😀\r\n", "ab😀", [0, 1, 0], 3, 1 / 3),
    ],
)
def test_counts(metric, hypothesis, reference, counts, length, rate):
    row = metric([hypothesis], [reference]).iloc[0]
    assert row[["insertions", "deletions", "substitutions"]].tolist() == counts
    assert (row.edits, row.length, row[metric.__name__]) == (sum(counts), length, rate)


def test_a_corpus_rate_is_the_ratio_of_the_sums():
    hypotheses, references = ["a", "a b c d", "x"], ["b", "a b c d", ""]
    assert corpus_wer(wer(hypotheses, references)).score == 2 / 5
    assert corpus_cer(cer(hypotheses, references)).score == 2 / 8
    assert corpus_cer(cer(hypotheses, references)[2:]).score == 1
