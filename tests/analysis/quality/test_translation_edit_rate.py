import random

import pandas as pd
import pytest

from tests.analysis.quality.oracle import lines, random_pair, sacrebleu_edits, sacrebleu_ter
from tprlab.analysis.quality import corpus_ter, ter

KINDS = ["insertions", "deletions", "substitutions", "shifts"]


def words(start, end):
    return " ".join(f"w{number}" for number in range(start, end))


def assert_same_edits(pairs, language="en"):
    hypotheses, references = zip(*pairs, strict=True)
    expected = sacrebleu_edits(hypotheses, references, language)
    assert ter(hypotheses, references, language).edits.tolist() == expected


@pytest.mark.parametrize(
    ("hypothesis", "reference", "counts", "length", "rate"),
    [
        ("", "", [0, 0, 0, 0], 0, 0),
        (" \n", "\t", [0, 0, 0, 0], 0, 0),
        ("", "a b", [2, 0, 0, 0], 2, 1),
        ("a b", "", [0, 2, 0, 0], 0, 1),
        ("The  CAT\r\n", "the\u00a0cat", [0, 0, 0, 0], 2, 0),
        ("esta\u0301 aquí", "está aqui\u0301", [0, 0, 0, 0], 2, 0),
        ("the cat.", "the cat", [0, 0, 1, 0], 2, 0.5),
        ("a b c d", "x", [0, 3, 1, 0], 1, 4),
        ("c d a b", "a b c d", [0, 0, 0, 1], 4, 0.25),
        ("a\0b \ud83d", "a\0c \ud83d", [0, 0, 1, 0], 2, 0.5),
        pytest.param(
            "THIS WEEK THE SAUDIS denied information published in the new york times",
            "SAUDI ARABIA denied THIS WEEK information published in the AMERICAN new york times",
            [1, 0, 2, 1],
            13,
            4 / 13,
            id="Snover's example",
        ),
    ],
)
def test_counts(hypothesis, reference, counts, length, rate):
    row = ter([hypothesis], [reference], "es").iloc[0]
    assert row[KINDS].tolist() == counts
    assert (row.edits, row.length, row.ter) == (sum(counts), length, rate)


def test_several_references_give_the_fewest_edits_over_the_mean_length():
    table = ter(["a b c", "a b", "a b"], [["x y z w v", "a b"], "a x", ["a", "a b c", "x y"]])
    assert table.edits.tolist() == [1, 1, 1]
    assert table.length.tolist() == [3.5, 2, 2]
    assert table.deletions.tolist() == [1, 0, 1]
    assert table.attrs["signature"].startswith("nrefs:var|")


@pytest.mark.parametrize("language", ["es", "zh"])
def test_corpus_figure_and_signature_are_sacrebleus(language):
    hypotheses = ["el gato, 黑猫", "un perro", "nada más"]
    streams = [["gato el 白猫", "el perro grande", "nada"], ["el gato", "perros", "más o nada"]]
    scorer = sacrebleu_ter(language)
    expected = scorer.corpus_score(hypotheses, streams)
    pooled = corpus_ter(ter(hypotheses, zip(*streams, strict=True), language))
    assert pooled.score == pytest.approx(expected.score / 100)
    assert pooled.signature == str(scorer.get_signature())
    assert sum(pooled.counts[kind] for kind in KINDS) == expected.num_edits


@pytest.mark.parametrize(("count", "longest"), [(600, 10), (60, 35), (8, 120)])
def test_random_pairs_have_sacrebleus_edits(count, longest):
    rng = random.Random(longest)
    assert_same_edits([random_pair(rng, longest) for _ in range(count)])


def test_edits_are_sacrebleus_on_both_sides_of_each_limit():
    pairs = []
    for size in (10, 11):  # the longest phrase
        pairs.append((f"{words(size, 24)} {words(0, size)}", words(0, 24)))
    for distance in (49, 50, 51):  # the farthest shift
        pairs.append((f"{words(0, distance)} x", f"x {words(0, distance)}"))
    for surplus in (23, 24, 25, 26, 27):  # the beam
        pairs.append((f"{'x ' * surplus}{words(0, 60)}", f"{words(0, 60)}{' y' * surplus}"))
    for size in (99, 100, 101, 102, 250):  # the slope at which the beam widens
        pairs += [("w0 w74", words(0, size)), ("w26 w98", words(0, size))]
    assert_same_edits(pairs + [pair[::-1] for pair in pairs])


def test_edits_are_sacrebleus_as_the_candidates_run_out():
    def swapped(count):
        return " ".join(f"b{n} a{n} c{n} d{n}" for n in range(count))

    def ordered(count):
        return " ".join(f"a{n} b{n} c{n} d{n}" for n in range(count))

    pairs = [(swapped(count), ordered(count)) for count in (4, 23)]
    assert_same_edits(pairs)
    assert ter(*zip(*pairs, strict=True)).substitutions.gt(0).tolist() == [False, True]


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_awkward_characters_are_cut_as_sacrebleu_cuts_them(language):
    signs = [*"一猫好。，のカ1.,-'sΣİ \n\t\u3000\x1c\u200b𠮷", "&amp;", "lt;", "'s", "\n-"]
    rng = random.Random(language)
    texts = ["".join(rng.choices(signs, k=rng.randint(0, 10))) for _ in range(500)]
    pairs = [(text, rng.choice([text, text[1:], text[::-1], text.upper()])) for text in texts]
    assert_same_edits(pairs, language)


@pytest.mark.parametrize("part", ["en-de-dev/dev", "en-de-train/train", "en-zh-dev/dev"])
def test_published_hter_of_mlqe_pe(shared_data, part):
    mt, post_edits, published = (
        lines(shared_data / "mlqe-pe" / f"{part}.{side}") for side in ("mt", "pe", "hter")
    )
    # No language is given: the Chinese is already cut into words, and was scored as it stands.
    rates = ter(mt, post_edits).ter.clip(upper=1)
    assert rates.tolist() == pytest.approx([float(line) for line in published], abs=1e-6)


def test_ntrex_has_sacrebleus_edits(shared_data):
    spain, mexico = (lines(shared_data / "ntrex" / f"ref.{code}.txt") for code in ("spa", "spa-MX"))
    assert_same_edits(list(zip(spain, mexico, strict=True))[::8], "es")


def test_tsoukalas_table_5_5(shared_data):
    """Her texts are not published, so each stands in with her counts of edits and words."""
    editors = pd.read_csv(shared_data / "published-tables" / "tsoukala-table-5.4.csv")
    references = [words(0, length) for length in editors.reference_words]
    hypotheses = [
        "x " * row.ter_edits + words(row.ter_edits, row.reference_words)
        for row in editors.itertuples()
    ]
    means = ter(hypotheses, references, "es").ter.groupby(editors.condition).mean()
    assert means.round(4).to_dict() == {"ITP": 0.4218, "PE": 0.4161}
