import csv
import json
import shutil

import pytest
from typer.testing import CliRunner

from tests.engines.phrases import toy
from tests.studies import write_study
from tprlab import analysis, engines
from tprlab.cli.main import app
from tprlab.texts.errors import InputError

LANGUAGES = ["--source", "en", "--target", "es"]
CORPUS = toy.pairs(500)
UNSEEN = [pair for pair in toy.pairs(40, seed=1) if pair not in CORPUS]
COW = "The old cow sees the door."


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("phrases")
    run(
        "train", toy.write_corpus(root / "corpus.tsv", CORPUS), *LANGUAGES, "--out", root / "engine"
    )
    return root / "engine"


def load(folder, options="", target="es"):
    return engines.load(f"phrases:{folder}{options}", source="en", target=target)


def test_new_sentences_are_reordered_and_made_to_agree(folder):
    engine = load(folder)
    assert json.loads((folder / "phrases.json").read_text())["tuned"]
    assert [(source, engine.translate(source)) for source, _ in UNSEEN] == UNSEEN
    assert engine.translate("the cat sees Zorro, 42") == "el gato ve Zorro, 42"
    assert engine.translate(f"{COW} The cat.") == "La vaca vieja ve la puerta. El gato."
    assert engine.translate(" ") == ""


def test_a_stop_is_spaced_as_in_the_source_whatever_the_corpus_mostly_has(tmp_path):
    joined = [(f"{a}!{b}", f"{a}!{b}") for a in range(9) for b in range(a)]
    corpus = toy.write_corpus(tmp_path / "corpus.tsv", [*CORPUS[:99], *joined])
    run("train", corpus, *LANGUAGES, "--out", tmp_path / "engine")
    engine = load(tmp_path / "engine")
    assert [engine.translate(text) for text in ("3! 4", "3!4")] == ["3! 4", "3!4"]


@pytest.mark.parametrize("text", ["\u00a0{}", "7 \u00a0{}", "{}\u202f"])
def test_a_hard_space_may_stand_anywhere(folder, text):
    engine = load(folder)
    engine.learn(text.format("cat"), text.format("gato"))
    assert engine.translate(text.format("dog")).split() == text.format("perro").split()


def test_the_longest_segment_is_translated_whole(folder):
    source, target = (" ".join([text] * 180) for text in (COW, "La vaca vieja ve la puerta."))
    assert load(folder).translate(source) == target


def test_a_prefix_is_continued_in_spite_of_its_mismatches(folder):
    predictor = load(folder).open(COW)
    assert predictor.suggest("La va", words=2)[0].text == "ca vieja"
    assert predictor.suggest("Una res vieja ")[0].text == "ve la puerta."
    assert predictor.suggest("La vaca vieja ve la me")[0].text == "sa."
    assert predictor.suggest("La vaca vieja ve la puerta.") == []
    assert predictor.suggest("La ", words=1, rejected=["vaca"])[0].text != "vaca"


def test_words_are_aligned_and_a_guess_is_doubted(folder):
    predictor = load(folder).open(COW)
    best = predictor.suggest("La ", details=True)[0]
    assert [COW[slice(*span)] for span in best.alignment] == ["cow", "old", "sees", "the", "door"]
    assert best.confidence[0] > 0.5
    assert predictor.suggest("La me", details=True)[0].confidence[0] < 0.1


def test_a_fork_learns_new_words_and_preferences_apart(folder):
    engine = load(folder)
    mine = engine.fork()
    opened = mine.open("The fox sees the cat.")
    mine.learn("The dog wants the fox.", "El perro quiere el zorro.")
    for source, target in [pair for pair in CORPUS if "sees" in pair[0]][:5]:
        mine.learn(source, target.replace(" ve ", " mira "))
    assert mine.translate("The fox sees the cat.") == "El zorro mira el gato."
    assert engine.translate("The fox sees the cat.") == opened.suggest("")[0].text
    assert opened.suggest("")[0].text.endswith("fox ve el gato.")


def test_a_batch_counts_once_it_is_full(folder):
    engine = load(folder, "?batch=2")
    engine.learn("The dog wants the fox.", "El perro quiere el zorro.")
    assert "fox" in engine.translate("The cat sees the fox.")
    engine.learn(*CORPUS[0])
    assert engine.translate("The cat sees the fox.") == "El gato ve el zorro."


def test_a_dictionary_translates_unknown_words_or_joins_the_training(folder, tmp_path):
    words = toy.write_corpus(
        tmp_path / "words.tsv", [("fox", "zorro"), ("cat", "michi"), ("a!", "b")]
    )
    source, target = "The cat sees the fox.", "El gato ve"
    assert load(folder, f"?dictionary={words}").translate(source).startswith(target)
    assert load(folder, f"?dictionary={words}").translate(source).endswith(" zorro.")
    options = "--dictionary", words, "--no-tune", "--out", tmp_path / "engine"
    printed = run("train", folder.parent / "corpus.tsv", *LANGUAGES, *options).stderr
    assert "after cleaning: 2." in printed
    assert load(tmp_path / "engine").translate(source).endswith(" zorro.")


def test_every_kind_of_corpus_gives_the_same_engine(tmp_path):
    rows = CORPUS[:30]
    for code, side in zip(("en", "es"), zip(*rows, strict=True), strict=True):
        (tmp_path / f"c.{code}").write_text("\r\n".join(side), encoding="utf-8-sig")
    units = "".join(
        f'<tu><tuv xml:lang="en"><seg>{en}</seg></tuv><tuv xml:lang="es"><seg>{es}</seg></tuv></tu>'
        for en, es in rows
    )
    (tmp_path / "c.tmx").write_text(f"<tmx><body>{units}</body></tmx>", encoding="utf-8")
    toy.write_corpus(tmp_path / "c.tsv", rows)
    identities = set()
    for names in (["c.tsv"], ["c.tmx"], ["c.en", "c.es"]):
        out = tmp_path / f"{names[0]}.engine"
        printed = run(
            "train", *(tmp_path / name for name in names), *LANGUAGES, "--out", out
        ).stderr
        assert "not tuned" in printed
        identities.add(load(out).identity)
    assert len(identities) == 1


def test_a_language_without_spaces_is_written_without(tmp_path):
    words = {"cat": "猫", "dog": "狗", "book": "书本", "cow": "牛"}
    rows = [(f"{a} sees {b}.", f"{words[a]}看见{words[b]}。") for a in words for b in words]
    corpus = toy.write_corpus(tmp_path / "c.tsv", rows[:1] + rows[2:])
    run("train", corpus, "--source", "en", "--target", "zh", "--out", tmp_path / "zh")
    assert load(tmp_path / "zh", target="zh").open(rows[1][0]).suggest("猫看")[0].text == "见狗。"


def test_phrases_can_be_looked_up(folder):
    found = load(folder).phrase_options(COW, 2)
    options = {COW[each.start : each.end]: set(each.options) for each in found}
    assert options["old"] == {"viejo", "vieja"}
    assert "vaca vieja" in options["old cow"]


def test_a_fault_is_named_and_no_engine_is_overwritten(folder, tmp_path):
    with pytest.raises(InputError, match="is in use"):
        run("train", folder.parent / "corpus.tsv", *LANGUAGES, "--out", folder)
    with pytest.raises(InputError, match="translates en to es, not en to fr"):
        load(folder, target="fr")
    with pytest.raises(InputError, match="holds no phrase-based engine"):
        load(tmp_path)
    with pytest.raises(InputError, match='"colour" is not an option'):
        load(folder, "?colour=on")
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "words.json").write_text("[]")
    with pytest.raises(InputError, match="damaged"):
        load(copy)
    (copy / "phrases.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer tprlab"):
        load(copy)


def test_a_study_runs_on_it_and_is_emulated_as_it_learned(folder, tmp_path):
    rows = [(source, target.replace(" ve ", " mira "), "") for source, target in UNSEEN[:4]]
    study = write_study(
        tmp_path / "study",
        {"farm": rows},
        target="es",
        engines={"own": "phrases:engine"},
        conditions={"learner": {"preset": "AITP", "learning": "own"}},
    )
    shutil.copytree(folder, study / "engine")
    printed = json.loads(run("rehearse", study, "--participants", 1, "--json").stdout)
    assert printed["events_stored"] == printed["events_sent"]
    segments = analysis.load(study).segments
    assert len(segments) == 4
    assert (segments["esr"] < 0.5).all()


@pytest.mark.parametrize(
    ("paper", "column", "rows"),
    [("tsoukala", "wpa", 15), ("torregrosa", "ksr", 3), ("casacuberta", "online", 5)],
)
def test_each_papers_comparison_is_one_command(folder, tmp_path, paper, column, rows):
    test = toy.write_corpus(tmp_path / "test.tsv", UNSEEN[:10])
    out = tmp_path / "table.csv"
    run("replicate", paper, test, "--engine", f"phrases:{folder}", *LANGUAGES, "--out", out)
    table = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert len(table) == rows
    # The engine translates these without a fault, so the glass box costs one key a segment.
    perfect = 10 / sum(len(target) for _, target in UNSEEN[:10]) if column == "ksr" else 100
    assert float(table[0][column]) == pytest.approx(perfect, rel=1e-3)


def test_falcons_batches_learn_what_the_corpus_lacked(tmp_path):
    wanting = [pair for pair in toy.pairs(99, seed=2) if "wants" in pair[0]][:12]
    changed = [(source, target.replace("quiere", "desea")) for source, target in wanting]
    corpus = toy.write_corpus(tmp_path / "corpus.tsv", CORPUS[:108] + changed)
    run("replicate", "falcon", corpus, *LANGUAGES, "--out", tmp_path / "table.csv")
    first, *_, last = csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
    assert first["ter_retrained"] == first["ter_static"]
    assert float(last["ter_retrained"]) < float(last["ter_static"])
