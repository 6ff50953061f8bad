import pytest

from tprlab.analysis.quality import bleu, ter

# One word or character differs in each.
CASES = {
    "zh": ("我喜欢黑猫。", "我喜欢白猫。", 6),
    "ja": ("私は黒い猫が好きです。", "私は白い猫が好きです。", 9),
    "th": ("ฉันชอบแมวดี", "ฉันชอบแมวมี", 9),
    "ar": ("أحب القطة السوداء كثيرا", "أحب القطة البيضاء كثيرا", 4),
    "ko": ("나는 검은 고양이를 좋아한다", "나는 하얀 고양이를 좋아한다", 4),
}


@pytest.mark.parametrize("language", CASES)
@pytest.mark.parametrize("code", ["{}", "{}_XX", "", "und", None])
def test_one_change_is_one_edit_whether_or_not_the_language_is_known(language, code):
    hypothesis, reference, length = CASES[language]
    row = ter([hypothesis], [reference], code and code.format(language)).iloc[0]
    assert (row.edits, row.length) == (1, length)


@pytest.mark.parametrize(
    ("language", "tokenizer"),
    [("zh", "zh"), ("ja", "char"), ("th", "char"), ("ko", "char"), ("ar", "13a")],
)
def test_bleu_needs_no_dictionary(language, tokenizer):
    hypothesis, reference, _ = CASES[language]
    for code in (language, None):
        table = bleu([hypothesis], [reference], code)
        assert f"|tok:{tokenizer}|" in table.attrs["signature"]
        assert 20 < table.bleu[0] < 100


def test_signature_tells_of_cutting_by_character():
    assert "|tok:char|" in ter(["แมว"], ["แมว"], "th").attrs["signature"]


def test_a_quoted_chinese_name_leaves_a_text_spaced():
    text = "He lives in 北京, the capital."
    assert ter([text], [text]).length[0] == 6
