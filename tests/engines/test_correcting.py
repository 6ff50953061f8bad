import csv
import random
import re
import shutil

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from tests.studies import stored_events, write_study
from tprlab import analysis
from tprlab.analysis.correcting.gains import gains
from tprlab.analysis.correcting.triples import read_triples
from tprlab.cli.correcting import app
from tprlab.dashboards.report.writing import write_report
from tprlab.engines.correcting.corrector import Corrector
from tprlab.engines.correcting.tokens import spliced, tokens_of
from tprlab.engines.correcting.training import Triple, train
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.run import rehearse
from tprlab.texts.errors import InputError

WORDS = [f"{a}{b}{c}" for a in "bcdfglmp" for b in "aeiou" for c in "nrs"]
HABITS = [
    ("file", "el fichero", "el archivo"),
    ("click", "clic el", "clic en el"),
    ("please", "por favor pulse", "pulse"),
    ("warning:", "Aviso:", "Aviso\u00a0:"),
    ("river bank", "un banco", "un margen"),
    ("savings bank", "un banco", "un banco"),
]


def made_up(count, seed):
    """Post-editors have habits, change "luego" on a whim, and reword other things at random."""
    chance = random.Random(seed)
    for _ in range(count):
        whim = ("then", "luego", chance.choice(["luego", "luego", "después"]))
        habit = chance.choice([*HABITS, whim])
        words, place = chance.sample(WORDS, 7), chance.randrange(8)
        reworded = [chance.choice(WORDS) if chance.random() < 0.1 else word for word in words]
        sides = zip(habit, (words, words, reworded), strict=True)
        yield Triple(
            *(" ".join([*rest[:place], part, *rest[place:]]) + "." for part, rest in sides)
        )


@pytest.fixture(scope="module")
def corrector():
    return train(list(made_up(300, seed=1)))


def write_table(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return str(path)


@pytest.mark.parametrize(("source", "mt", "expected"), [*HABITS, ("then", "luego", "luego")])
def test_a_few_hundred_triples_teach_what_recurs_and_nothing_else(corrector, source, mt, expected):
    for frame in ("Nuevo  texto {} aquí.", "ban cer {} dis"):
        assert corrector.correct(frame.format(source), frame.format(mt)) == frame.format(expected)


@pytest.mark.parametrize(("sources", "expected"), [(WORDS[:5], "ratón"), (WORDS[:1] * 5, "rata")])
def test_a_rare_correction_is_learned_from_several_sources_but_not_one(sources, expected, tmp_path):
    rare = [Triple(f"{word} mouse", f"{word} rata", f"{word} ratón") for word in sources]
    train([*made_up(100, seed=6), *rare]).save(tmp_path)
    assert Corrector.load(tmp_path).correct("a mouse here", "un rata allí") == f"un {expected} allí"


def test_a_correction_does_not_depend_on_the_other_segments(corrector):
    pairs = [("", ""), *((each.source, each.mt) for each in made_up(30, seed=2))]
    assert corrector.correct_all(pairs) == [corrector.correct(*pair) for pair in pairs]


@pytest.mark.parametrize("triples", [[Triple("a", "b", "c")], [Triple("a", "b c", "b c")] * 30])
def test_with_nothing_to_learn_the_mt_is_left_alone(triples):
    assert train(triples).correct("a", "b c") == "b c"


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("a b c", (1, 2, ()), "a c"),
        ("a b c", (0, 1, ()), "b c"),
        ("a b.", (1, 2, ("x", "y")), "a x y."),
        ("a, b", (1, 2, ()), "a b"),
        ("de le chat", (0, 3, ("de", "l", "’", "homme")), "de l’homme"),
        ("猫病了。", (1, 2, ("生", "病")), "猫生病了。"),
    ],
)
def test_an_edit_leaves_the_spaces_right(text, change, expected):
    assert spliced(text, [change]) == expected


@given(st.text("ab é,«猫\u00a0\n😀").map(str.strip), st.data())
def test_putting_tokens_back_changes_nothing(text, data):
    tokens = tokens_of(text)
    start = data.draw(st.integers(0, len(tokens)))
    end = data.draw(st.integers(start, len(tokens)))
    assert spliced(text, [(start, end, tokens[start:end])]) == text


def test_the_gains_are_sacrebleus(corrector):
    triples = list(made_up(60, seed=3))
    corrected = corrector.correct_all([(each.source, each.mt) for each in triples])
    table = gains(triples, corrected).table
    references = [[each.post_edit for each in triples]]
    for column, texts in (("before", [each.mt for each in triples]), ("after", corrected)):
        ter, bleu = (
            sacrebleu.corpus_ter(texts, references),
            sacrebleu.corpus_bleu(texts, references),
        )
        assert table[column].tolist() == pytest.approx([ter.score / 100, bleu.score])
    assert table.loc["ter", "high"] < 0 < table.loc["bleu", "low"]


def test_the_commands_add_a_column(tmp_path):
    triples = write_table(tmp_path / "a.csv", ["Source", "MT", "Post-edit"], made_up(200, seed=4))
    rows = [("7", "the file", "abra el fichero"), ("8", "nothing", ""), ("9", "sum", "=1+1")]
    new = write_table(tmp_path / "b.csv", ["id", "source", "mt"], rows)
    folder, out, run = str(tmp_path / "ape"), tmp_path / "c.csv", CliRunner().invoke
    assert "of 20 segments" in run(app, ["train", triples, "--out", folder]).output
    assert "1 of 3" in run(app, ["apply", folder, new, "--out", str(out)]).output
    assert out.read_text(encoding="utf-8-sig").splitlines() == [
        "id,source,mt,corrected",
        "7,the file,abra el fichero,abra el archivo",
        "8,nothing,,",
        "9,sum,'=1+1,'=1+1",
    ]

    (tmp_path / "ape" / "counts.safetensors").write_text("cut off")
    with pytest.raises(InputError, match="damaged"):
        Corrector.load(folder)


def test_a_tables_own_folds_are_kept_apart(tmp_path):
    rows = [(*each, "abc"[n % 3]) for n, each in enumerate(made_up(150, seed=5))]
    rows += [(f"{word} mouse", f"{word} rata", f"{word} ratón", "a") for word in WORDS[:30]]
    header = ["source", "mt", "post_edit", "Fold"]
    table = write_table(tmp_path / "a.csv", header, rows)
    assert read_triples(tmp_path / "a.csv").folds == [0, 1, 2] * 50 + [0] * 30
    output = CliRunner().invoke(app, ["train", table, "--out", str(tmp_path / "ape")]).output
    changed = int(re.search(r"Changed (\d+) of 80 segments", output)[1])
    assert 0 < changed <= 50

    for wrong in (rows[:2], [*rows, ("a", "b", "c", "")]):
        write_table(tmp_path / "a.csv", header, wrong)
        with pytest.raises(InputError, match='"fold" needs'):
            read_triples(tmp_path / "a.csv")


def test_a_saved_corrector_corrects_as_before(corrector, tmp_path):
    corrector.save(tmp_path)
    loaded, pairs = Corrector.load(tmp_path), [each[:2] for each in made_up(30, seed=1)]
    assert loaded.precedents.pairs == corrector.precedents.pairs
    assert loaded.correct_all(pairs) == corrector.correct_all(pairs)


def test_a_study_and_its_table_give_the_same_triples(tmp_path):
    rows = [("- A cat.", "- Un chat.", "- Un chien."), ("It rains.", "Il pleut.", "Il plut.")]
    study = write_study(tmp_path / "study", {"text": rows})
    rehearse(study, 1)
    triples, _, notes = read_triples(study)
    assert [each[:2] for each in triples] == [(source, mt) for source, _, mt in rows]
    assert notes == ["These post-edits are simulated."]
    analysis.load(study).write(tmp_path / "out")
    assert read_triples(tmp_path / "out" / "segments.csv")[0] == triples


def test_a_condition_starts_from_corrected_mt_and_the_raw_mt_is_kept(corrector, tmp_path):
    raw, corrected = ["abra el fichero", "un banco"], ["abra el archivo", "un banco"]
    rows = zip(["open file", "savings bank"], corrected, raw, strict=True)
    conditions = {"APE": {"preset": "PE", "ape": "corrector"}}
    study = write_study(tmp_path, {"text": list(rows)}, conditions=conditions)
    with pytest.raises(InputError, match=r"line \d+.*there is no corrector here"):
        read_protocol(study)

    corrector.save(study / "corrector")
    rehearse(study, 1)
    shutil.rmtree(study / "corrector")
    opened = stored_events(study / "rehearsal.sqlite", kind="open")
    assert [event.text for event in opened[:2]] == corrected
    results = analysis.load(study)
    assert results.segments[["raw_mt", "mt", "ape_changed", "hter", "raw_hter"]].to_dict(
        "list"
    ) == {
        "raw_mt": raw,
        "mt": corrected,
        "ape_changed": [1, 0],
        "hter": [0, 0],
        "raw_hter": [pytest.approx(1 / 3), 0],
    }
    assert [triple.mt for triple in read_triples(study)[0]] == raw
    write_report(results, tmp_path / "report.html", tmp_path / "tables")
    (table,) = (tmp_path / "tables").glob("*automatic-post-editing.csv")
    (row,) = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert (row["segments"], row["ape_changed"], float(row["raw_hter"])) == ("2", "1", 1 / 5)
