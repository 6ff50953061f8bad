import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engines.neural.tiny_models import NAMES
from tprlab.engines import EngineError
from tprlab.texts.words import count_words, first_words, word_spans

CAT = "The cat is sick."
LONG = "The committee's president said that the regional elections would be held in the spring."
TYPED = "Le président du comité a dit que les électoins régionales se tiendraient au printemps."
SEVERAL = "The cat is sick. Mr. Smith lives in Paris!\nA title\nWe have 25 books."


def best(predictor, prefix, **options):
    return [suggestion.text for suggestion in predictor.suggest(prefix, **options)]


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [
        ("", "Le chat est"),
        ("Le", " chat est malade."),
        ("Le ", "chat est malade."),
        ("Le ch", "at est malade."),
        ("Le chat", " est malade."),
        ("  Le  chat\u00a0", "est malade."),
        ("Le\u202fchat\n", "est malade."),
        ("Le \u200b", "chat est malade."),
        ("le chat est mal", "ade."),
        ("Le chta e", "st malade."),
        ("Le 😀 ", "chat est malade."),
        ("Le ｃｈ", "at est malade."),
    ],
)
def test_continues_what_is_typed(t5, prefix, expected):
    assert best(t5.open(CAT), prefix, words=3) == [expected]


@pytest.mark.parametrize("prefix", ["Les éle", "Les ele", "Les e\u0301le", "Les ÉLE"])
def test_completes_a_word_whatever_its_accents_and_case(t5, prefix):
    assert best(t5.open("The elections were held."), prefix, words=1) == ["ctions"]


@pytest.mark.parametrize("apostrophe", "'’")
def test_completes_after_either_apostrophe(t5, apostrophe):
    assert best(t5.open("The water is cold."), f"L{apostrophe}", words=1) == ["eau"]


@pytest.mark.parametrize(
    ("source", "prefix"),
    [("", ""), (" \n", "a"), (CAT, "Le chat est malade."), (CAT, "Le chat est malade. ")],
)
def test_nothing_follows_a_complete_text(t5, source, prefix):
    assert t5.open(source).suggest(prefix) == []


def test_no_sentence_is_dropped(t5):
    parts = ["The cat is sick.", "Mr. Smith lives in Paris!", "A title", "We have 25 books."]
    assert t5.translate(SEVERAL) == " ".join(t5.translate(part) for part in parts)


@pytest.mark.parametrize(
    "typed",
    [
        "Notre chatte va mal et elle dort dans le jardin. Il pleut.",
        "Le chat est malade et dort dans le jardin de la maison. Il pleut.",
        "Le chat est malade et dort dans le jardin, et il pleut.",
        "Le chat est malade. Il dort dans le jardin. Il pleut.",
    ],
    ids=["reworded", "longer", "joined", "split"],
)
def test_follows_the_translator_from_sentence_to_sentence(t5, typed):
    predictor = t5.open(
        "The cat is sick and sleeps in the garden. It is raining. We have 25 books."
    )
    assert best(predictor, f"{typed} Nous avons ") == ["25 livres."]


def test_a_sentence_too_long_for_the_model_is_translated_to_its_end(t5):
    source = ", ".join(f"the man in room {number} is reading a book" for number in range(301, 331))
    assert "330" in t5.translate(source)


@pytest.mark.parametrize(("source", "start"), [(LONG, ""), (LONG, "Le chef du gr"), (SEVERAL, "")])
def test_typing_a_suggestion_leaves_its_rest(t5, source, start):
    predictor = t5.open(source)
    whole = start + best(predictor, start)[0]
    for length in range(len(start), len(whole)):
        assert best(predictor, whole[:length]) == [whole[length:]]
        assert best(predictor, whole[:length], words=2) == [first_words(whole[length:], 2)]


def test_warm_cold_and_busy_agree(t5):
    prefixes = [TYPED[:length] for length in range(len(TYPED))]
    options = {"words": 3, "details": True}
    warm = t5.open(LONG)
    expected = {prefix: warm.suggest(prefix, **options) for prefix in prefixes}
    random.Random(0).shuffle(prefixes)
    assert all(t5.open(LONG).suggest(text, **options) == expected[text] for text in prefixes[:40])

    busy = t5.open(LONG)
    busy.suggest("Le", count=5)
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda prefix: busy.suggest(prefix, **options), prefixes))
    assert answers == [expected[prefix] for prefix in prefixes]


@pytest.mark.parametrize("prefix", ["", "Le ", "Le pr", "Le président"])
def test_alternatives_differ_and_rejection_gives_the_next(t5, prefix):
    predictor = t5.open(LONG)
    texts = best(predictor, prefix, words=2, count=5)
    firsts = [text.split()[0] for text in texts]
    assert len(set(firsts)) == 5
    assert texts[:1] == best(predictor, prefix, words=2)
    for count in range(1, 5):
        assert best(predictor, prefix, words=2, rejected=firsts[:count]) == [texts[count]]


def test_words_are_aligned_with_those_they_translate(t5):
    source = "The cat is sick. We have 25 red books."
    (suggestion,) = t5.open(source).suggest("Le ch", details=True)
    linked = [source[start:end] for start, end in suggestion.alignment]
    assert suggestion.text == "at est malade. Nous avons 25 livres rouges."
    assert linked == ["cat", "is", "sick.", "We", "have", "25", "books.", "red"]


def test_confidence_ranks_words_and_grows_with_typed_letters(t5):
    predictor = t5.open(CAT)
    first, second = predictor.suggest("Le ", words=1, count=2, details=True)
    assert first.confidence[0] > 0.9
    assert first.confidence[0] + second.confidence[0] <= 1
    before, after = (predictor.suggest(text, details=True)[0].confidence[0] for text in ("", "L"))
    assert before < after


def test_long_texts_are_refused(t5):
    with pytest.raises(EngineError, match="5,001 characters is too long"):
        t5.open("a" * 5_001)
    with pytest.raises(EngineError, match="10,001 characters is too long"):
        t5.open(CAT).suggest("a" * 10_001)


@pytest.mark.parametrize("prefix", ["a" * 10_000, "le " * 3_333, "猫病" * 5_000])
def test_a_prefix_far_longer_than_any_translation_has_no_continuation(tiny, prefix):
    assert tiny("marian").open(CAT).suggest(prefix, count=2, details=True) == []


def test_a_model_that_loops_is_stopped(tiny):
    for name in NAMES:
        assert not re.search(r"(.{2,})\1{5}", tiny(name).translate(LONG))


def test_chinese_is_completed_without_spaces_and_with_wide_punctuation(tiny):
    engine = tiny("nllb", target="zh")
    source, target = "The cat is sick. It is good.", "猫病了，很好。"
    engine.learn("The cat is sick.", target)
    assert best(engine.open("The cat is sick."), "猫病") == ["了，很好。"]
    assert best(engine.open("The cat is sick."), "猫", words=2) == ["病了"]
    engine.learn("It is good.", "好猫。")
    assert engine.translate(source) == "猫病了，很好。好猫。"
    assert best(engine.open(source), "猫病了，很好。好") == ["猫。"]


ODD = st.text(
    st.sampled_from("chat le.L é'’\n\u00a0\u0301\u200b▁<>⁇😀\ud83d猫病了。！…ﬁİß"), max_size=40
)


@pytest.mark.parametrize("name", ["t5", "marian-separate", "m2m-100"])
def test_any_text_gets_well_formed_and_repeatable_suggestions(tiny, name):
    engine = tiny(name)

    @settings(max_examples=60)
    @given(ODD, ODD, st.sampled_from([1, 3, None]))
    def check(source, prefix, words):
        warm = engine.open(source)
        warm.suggest(prefix[:-1], words=2)
        suggestions = warm.suggest(prefix, words=words, count=3, details=True)
        plain = best(engine.open(source), prefix, words=words, count=3)
        assert [suggestion.text for suggestion in suggestions] == plain
        assert len({first_words(text, 1).strip() for text in plain}) == len(plain)
        for suggestion in suggestions:
            text = suggestion.text
            assert text == text.rstrip() != ""
            assert not re.search(r"[▁<⁇_]|  ", text)
            assert not (prefix[-1:].isspace() and text[0] == " ")
            assert count_words(text) <= (words or len(text))
            assert len(suggestion.confidence) == len(suggestion.alignment) == count_words(text)
            assert all(0 <= confidence <= 1 for confidence in suggestion.confidence)
            assert set(suggestion.alignment) <= {*word_spans(source), None}

    check()
