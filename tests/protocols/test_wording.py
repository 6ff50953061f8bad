import re

import pytest
import yaml

from tprlab.study.wording import LANGUAGES, included, wording_file

TRANSLATED = [language for language in LANGUAGES if language != "en"]


def blanks(wording):
    return {key: sorted(re.findall(r"\{[^}]*\}", words)) for key, words in wording.items()}


def test_the_interface_comes_in_four_languages():
    assert LANGUAGES == ["de", "en", "es", "fr"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_language_has_exactly_the_english_keys_and_blanks(language):
    assert blanks(included(language)) == blanks(included("en"))


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_sentence_is_empty_or_left_in_english(language):
    for key, english in included("en").items():
        words = included(language)[key]
        assert words.strip(), key
        assert words != english or " " not in english, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_other_yaml_readers_get_the_same_words(language):
    assert yaml.safe_load(wording_file(language).read_bytes()) == included(language)


def test_french_punctuation_cannot_wrap_onto_a_line_of_its_own():
    for key, words in included("fr").items():
        assert not re.search("(?<![\u00a0\u202f])[:;?!]", words), key
