import random
from collections import Counter
from itertools import pairwise

import pytest

from tests.analysis.quality.oracle import random_pair
from tprlab.analysis.quality import edit_path, ter
from tprlab.texts.errors import InputError


def cut(text, span):
    return text[slice(*span)] if span else None


def drawn(path):
    return [
        (step.kind, cut(path.hypothesis, step.hypothesis), cut(path.reference, step.reference))
        for step in path.steps
    ]


def test_empty_texts():
    assert edit_path("", "").steps == ()
    assert drawn(edit_path("", "a")) == [("insertion", None, "a")]
    assert drawn(edit_path("a", "")) == [("deletion", "a", None)]


def test_a_path_points_into_the_texts_as_given():
    closest = "Él  vive en İzmir hoy 😀"
    path = edit_path(" HOY e\u0301l vive\nen İzmir", ["otra cosa muy distinta", None, closest])
    assert path.reference == closest
    assert drawn(path) == [
        ("match", "e\u0301l", "Él"),
        ("match", "vive", "vive"),
        ("match", "en", "en"),
        ("match", "İzmir", "İzmir"),
        ("match", "HOY", "hoy"),
        ("insertion", None, "😀"),
    ]
    assert [step.shifted for step in path.steps] == [False] * 4 + [True, False]
    (shift,) = path.shifts
    assert (shift.words, shift.origin, shift.landing) == (((1, 4),), 0, 4)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "AT&amp;T的\n-猫。", ["AT", "&amp;", "T", "的", "猫", "。"]),
        ("ja", "猫か\u3099好き", ["猫", "か\u3099", "好", "き"]),
        ("th", "น้ำ OK", ["น้", "ำ", "OK"]),
    ],
)
def test_words_are_found_where_no_space_parts_them(language, text, expected):
    steps = drawn(edit_path(text, text, language))
    assert steps == [("match", word, word) for word in expected]


def test_replaying_a_path_gives_the_reference_with_the_counts_of_ter():
    rng = random.Random(1)
    pairs = [random_pair(rng, 60) for _ in range(100)]
    table = ter(*zip(*pairs, strict=True))
    for (hypothesis, reference), row in zip(pairs, table.itertuples(), strict=True):
        path = edit_path(hypothesis, reference)
        words = hypothesis.split()
        for shift in path.shifts:
            phrase = [words.pop(shift.origin) for _ in shift.words]
            assert phrase == [cut(hypothesis, span) for span in shift.words]
            words[shift.landing : shift.landing] = phrase
        steps = drawn(path)
        assert [ours for _, ours, _ in steps if ours] == words
        assert [theirs for _, _, theirs in steps if theirs] == reference.split()
        assert all((kind == "match") == (ours == theirs) for kind, ours, theirs in steps)
        kinds = Counter(kind for kind, _, _ in steps)
        assert (kinds["insertion"], kinds["deletion"]) == (row.insertions, row.deletions)
        assert (len(path.shifts), path.edits) == (row.shifts, row.edits)


@pytest.mark.parametrize("language", ["en", "zh", "th"])
def test_spans_follow_each_other_through_awkward_characters(language):
    signs = [*"一猫。น้1.,'sΣİ \n\x1c😀", "&AMP;", "lt;", "\r\n-", "e\u0301", "\u1112\u1161"]
    rng = random.Random(language)
    for _ in range(200):
        text = "".join(rng.choices(signs, k=12)) + "."
        spans = [step.reference for step in edit_path("", text, language).steps]
        assert all(before[0] <= after[0] for before, after in pairwise(spans))
        assert all(cut(text, span).strip() for span in spans)
        assert spans[-1][1] == len(text)


@pytest.mark.parametrize(
    ("reference", "message"), [(None, "no reference"), ("a" * 100_001, "100,000 characters")]
)
def test_a_pair_without_figures_has_no_path(reference, message):
    with pytest.raises(InputError, match=message):
        edit_path("a", reference)
