import random

import pytest

from tests.studies import write_study
from tprlab import analysis, engines
from tprlab.engines.blackbox.pieces import Piece, translate_pieces
from tprlab.engines.blackbox.pool import Pool
from tprlab.engines.blackbox.training import train_ranking
from tprlab.study.protocol.reading import read_protocol
from tprlab.texts.errors import InputError

SOURCE = "The cat sees the man."
WORDS = """source,target
the,le; la
cat,chat
the cat,le chat
the cat sees,le chat voit
sees,voit
man,homme
potato,pomme de terre
"""


class Table(engines.Engine):
    def __init__(self, translations):
        self.translations, self.asked = translations, []

    def open(self, source):
        raise AssertionError("a black box asks only for translations")

    def translate(self, source):
        self.asked.append(source)
        return self.translations.get(source.lower(), "")


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "words.csv").write_text(WORDS)
    return f"blackbox:dictionary:{tmp_path / 'words.csv'}"


def load(spec, folder=None):
    return engines.load(spec, source="en", target="fr", folder=folder)


def offered(engine, prefix, source=SOURCE, **options):
    return [each.text for each in engine.open(source).suggest(prefix, **{"count": 4} | options)]


def test_every_run_of_words_is_translated_once():
    resource = Table({})
    assert translate_pieces("A B A B", [resource], 3) == []
    assert sorted(resource.asked) == ["A", "A B", "A B A", "B", "B A", "B A B"]


def test_translations_are_made_fragments_again():
    resource = Table(
        {
            "die": "- The.",
            "die katze": "The cat.",
            "katze": "Cat.",
            "katze schläft.": "Cat sleeps.",
            "schläft.": "And other measures to protect species at risk.",
        }
    )
    texts = [piece.text for piece in translate_pieces("die Katze schläft.", [resource], 2)]
    assert texts == ["the", "the cat", "cat", "cat sleeps."]

    resource = Table({"the cat": "Die Katze", "cat": "Katze"})
    assert [p.text for p in translate_pieces("the cat", [resource], 2)] == ["die Katze", "Katze"]


@pytest.mark.parametrize(
    ("prefix", "options", "expected"),
    [
        ("", {}, ["Le chat voit", "La", "Chat", "Voit"]),
        ("", {"count": 2, "words": 1}, ["Le", "La"]),
        ("", {"count": 1, "rejected": ["Le"]}, ["La"]),
        ("Le c", {}, ["hat"]),
        ("Le", {}, [" chat voit", " chat"]),
        ("Le chat ", {"count": 1}, ["voit"]),
        ("Le chat voit l’h", {}, ["omme"]),
        ("Le chat (v", {}, ["oit"]),
        ("Le chat,", {}, []),
        ("Le x", {}, []),
    ],
)
def test_the_nearest_pieces_that_agree_with_the_last_word(spec, prefix, options, expected):
    assert offered(load(spec), prefix, **options) == expected


def test_the_length_of_sub_segments_is_an_option(spec):
    assert offered(load(f"{spec}?subsegment=2"), "Le") == [" chat"]


def test_a_chinese_word_can_begin_after_any_character():
    pool = Pool("sick cat", [Piece(0, 1, "生病", 0), Piece(1, 2, "小猫", 0)])
    assert pool.agreeing("这小").rests == ["猫"]
    assert pool.agreeing("这").rests == ["生病", "小猫"]


def test_resources_are_pooled(spec, tmp_path):
    (tmp_path / "old.csv").write_text(
        "source,target\nThe dog sees the man.,Le chien aperçoit Jean."
    )
    both = load(f"{spec} + memory:{tmp_path / 'old.csv'}")
    assert set(offered(both, "Le ch", words=1)) == {"at", "ien"}
    assert both.translate(SOURCE) == "Le chien aperçoit Jean."


def test_a_study_keeps_its_pieces_for_other_processes(tmp_path, monkeypatch):
    resource = Table({"cat": "chat"})
    resource.identity = "table"
    monkeypatch.setattr(engines.specs, "load", lambda *spec, **options: resource)
    load("blackbox:neural", tmp_path).prepare(SOURCE)
    load("blackbox:neural", tmp_path).open("A cat, in a participant's own terms.")
    assert len([*tmp_path.glob("prepared/*")]) == 1
    resource.translations = {"cat": "minou"}
    assert offered(load("blackbox:neural", tmp_path), "Le ") == ["chat"]
    resource.identity = "another table"
    assert offered(load("blackbox:neural", tmp_path), "Le ") == ["minou"]


def test_a_black_box_is_emulated(spec):
    rows = [(SOURCE, "Le chat voit un homme")]
    settings = {"displays": "dropdown", "words": "all", "alternatives": 1, "jobs": 1}
    found = analysis.emulate(rows, spec, source="en", target="fr", **settings)
    # Enter, " un ", Enter.
    assert found.headline["ksr"] == pytest.approx(6 / 21)


def test_a_trained_network_learns_a_word_order_that_position_misses(tmp_path):
    names = [f"{a}{b}{c}" for a in "bcdfg" for b in "aeiou" for c in "lmnr"]
    entries = "".join(f"{name},{name}ito\n" for name in names)
    (tmp_path / "words.csv").write_text(f"source,target\n{entries}")
    spec, out = f"blackbox:dictionary:{tmp_path / 'words.csv'}", tmp_path / "ranking"
    chance = random.Random(1)
    sentences = [chance.sample(names, 4) for _ in range(150)]
    pairs = [(" ".join(s), " ".join(f"{s[n]}ito" for n in (1, 0, 3, 2))) for s in sentences]
    train_ranking(pairs, spec, out, source="en", target="fr")

    source = "bal cem din for"
    assert offered(load(spec), "", source, count=1) == ["balito"]
    trained = load(f"{spec}?network={out}")
    assert offered(trained, "", source, count=1) == ["cemito"]
    assert offered(trained, "cemito balito ", source, count=1) == ["forito"]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("blackbox", "blackbox:neural"),
        ("dictionary:words.csv", "blackbox:dictionary"),
        ("blackbox:dictionary:absent.csv", "no file"),
        ("blackbox:dictionary:words.csv?subsegment=0", "from 1 to 10"),
        ("blackbox:dictionary:words.csv?network=words.csv", "tprlab rank"),
    ],
)
def test_a_bad_spec_is_refused(spec, message, tmp_path):
    (tmp_path / "words.csv").write_text(WORDS)
    with pytest.raises(InputError, match=message):
        load(spec, tmp_path)


def test_fragments_cannot_stand_in_the_box(spec, tmp_path):
    write_study(tmp_path, engines={"e": spec}, conditions={"ITP": {"start": "mt"}})
    with pytest.raises(InputError, match="only fragments"):
        read_protocol(tmp_path)
