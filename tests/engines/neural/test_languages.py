import pytest

from tprlab.engines.neural.languages import language_tag


@pytest.mark.parametrize(
    ("language", "tags", "expected"),
    [
        ("fr", "", None),
        ("de", ">>fra<< >>spa<<", None),
        ("fr-CA", ">>fr<< >>fr_CA<<", ">>fr_CA<<"),
        ("fr-CH", ">>fr<< >>fr_CA<<", ">>fr<<"),
        ("pt", ">>pob<< >>por<<", ">>por<<"),
        ("pt-BR", ">>pob<< >>por<<", ">>pob<<"),
        ("ar", ">>ara<< >>arz<<", ">>ara<<"),
        ("zh", ">>cmn<< >>cmn_Hans<< >>cmn_Hant<<", ">>cmn_Hans<<"),
        ("zh-TW", "zho_Hans zho_Hant", "zho_Hant"),
        ("sr-Latn", ">>srp_Cyrl<< >>srp_Latn<<", ">>srp_Latn<<"),
        ("nb", "__nl__ __no__", "__no__"),
        ("ast", "ast_Latn eng_Latn", "ast_Latn"),
        ("ace_Latn", "ace_Arab ace_Latn", "ace_Latn"),
    ],
)
def test_language_tag(language, tags, expected):
    assert language_tag(language, tags.split()) == expected
