import pytest

from tprlab.engines.dictionary import read_dictionary, read_entries
from tprlab.engines.pairs import read_pairs
from tprlab.texts.errors import InputError


def table(tmp_path, *rows, header="source\ttarget"):
    path = tmp_path / "words.tsv"
    path.write_text("\n".join([header, *map("\t".join, rows)]), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("headword", "translation", "target", "kept"),
    [
        ("cat", "kot", "pl", True),
        ("today", "aujourd’hui", "fr", True),
        ("e-mail", "correo electrónico", "es", True),
        ("cat", "猫 kot", "pl", False),
        ("cat (animal)", "kot", "pl", False),
        ("cat", "kot!", "pl", False),
        ("Linux", "linux", "pl", False),
        ("ox", "wół", "pl", False),
        ("yes", "sí", "es", True),  # Three bytes.
        ("potato", "pomme de terre", "fr", False),
        ("out of order", "kaputt", "de", False),
        ("spreadsheet", "电子表格", "zh-CN", True),
        ("spreadsheet", "Excel", "zh-CN", False),
    ],
)
def test_each_rule_of_the_cleaning(tmp_path, headword, translation, target, kept):
    path = table(tmp_path, (headword, translation))
    assert read_entries(path, "en", target) == {headword: [translation]}
    assert read_dictionary(path, "en", target) == ({headword: [translation]} if kept else {})


def test_translations_are_gathered_from_cells_and_rows(tmp_path):
    rows = [("cat", "gato; minino"), ("dog", ""), ("cat", "gata|gato"), ("ice  cream", "helado")]
    assert read_dictionary(table(tmp_path, *rows, header="EN\tES"), "en", "es") == {
        "cat": ["gato", "minino", "gata"],
        "ice cream": ["helado"],
    }


def test_what_a_glossary_forbids_is_no_translation(tmp_path):
    rows = [("cat", "gato", "preferred"), ("cat", "michi", "Forbidden"), ("dog", "perro", "new")]
    path = table(tmp_path, *rows, header="source\ttarget\tStatus")
    assert read_entries(path, "en", "es") == {"cat": ["gato"], "dog": ["perro"]}
    assert read_pairs(path, "en", "es") == [row[:2] for row in rows]


def test_a_list_without_translations_is_refused(tmp_path):
    with pytest.raises(InputError, match='columns "source" and "target"'):
        read_dictionary(table(tmp_path, ("cat", "gato"), header="source\tnote"), "en", "es")
