import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab import analysis, engines
from tprlab.engines.memory.matching import Units
from tprlab.texts.errors import InputError

TMX = """<tmx version="1.4"><header srclang="*all*"/><body>{}</body></tmx>"""
UNITS = [
    {"en-US": "The cat is sick.", "fr-FR": "Le chat est souffrant."},
    {"en-US": "The dog is very sick.", "fr-FR": "Le chien va très mal."},
    {"de-DE": "Nur Deutsch.", "fr-FR": "Allemand seulement."},
    {"en-US": "It rains."},
    {"en-US": "The cat is sick.", "fr-FR": "Le chat est malade."},
]


@pytest.fixture
def spec(tmp_path):
    units = (
        "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items())
        for unit in UNITS
    )
    path = tmp_path / "old.tmx"
    path.write_text(TMX.format("".join(f"<tu>{unit}</tu>" for unit in units)), encoding="utf-8")
    return f"memory:{path}"


def load(spec):
    return engines.load(spec, source="en", target="fr")


@pytest.mark.parametrize(
    ("source", "score", "target"),
    [
        ("", None, ""),
        ("It rains.", None, ""),
        ("The cat is sick.", 100, "Le chat est malade."),
        ("the cat is  sick.", 99, "Le chat est malade."),
        ("The cat is sick!", 80, "Le chat est malade."),
        ("The dog is very old.", 83, "Le chien va très mal."),
        ("One bird was very sick.", 50, "Le chien va très mal."),
        ("One bird was very ill.", None, ""),
    ],
)
def test_the_score_is_the_share_of_tokens_that_need_no_edit(spec, source, score, target):
    engine = load(spec)
    assert getattr(engine.match(source), "score", None) == score
    assert engine.translate(source) == target


def test_a_threshold_admits_its_own_score(spec):
    assert load(f"{spec}?threshold=80").match("The cat is sick!")
    assert not load(f"{spec}?threshold=81").match("The cat is sick!")


@given(*[st.lists(st.sampled_from(["a", "b", "B", "cc"]), min_size=1, max_size=8)] * 2)
def test_the_differences_spell_both_sources(old, new):
    units = Units([(" ".join(["x", *old]), "y")], "en")
    (match,) = units.matches(" ".join(["x", *new]), threshold=1, count=1)
    for words, other in ((old, "added"), (new, "removed")):
        kept = "".join(text for kind, text in match.differences if kind != other)
        assert kept.split() == ["x", *words]


def test_chinese_is_matched_by_character():
    (match,) = Units([("猫生病了。", "x")], "zh").matches("狗生病了。", threshold=50, count=1)
    assert match.score == 80
    assert match.differences == (("removed", "猫"), ("added", "狗"), ("same", "生病了。"))


def test_prediction_turns_to_the_match_that_fits_what_is_typed(spec):
    predictor = load(spec).open("The cat is sick.")
    assert predictor.suggest("Le chi")[0].text == "en va très mal."
    assert load(spec).open("Good night").suggest("Bon") == []


def test_a_memory_is_emulated(spec):
    rows = [("The cat is sick.", "Le chat est malade."), ("Hello", "Salut")]
    found = analysis.emulate(rows, spec, source="en", target="fr", words="all", jobs=1)
    assert found.headline["ksr"] == pytest.approx((1 + 5) / (19 + 5))


@pytest.mark.parametrize(
    ("ending", "message"),
    [("x", "no file"), ("?threshold=0.7", "whole number"), ("?treshold=70", "threshold, matches")],
)
def test_a_bad_spec_is_refused(spec, ending, message):
    with pytest.raises(InputError, match=message):
        engines.describe(spec + ending, source="en", target="fr")
