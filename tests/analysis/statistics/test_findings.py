import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from benchmarks.simulated import crossover
from tests.analysis.stores import Study
from tprlab import analysis
from tprlab.analysis.statistics.covariates import gather
from tprlab.analysis.statistics.findings import Findings
from tprlab.analysis.statistics.methods import describe_statistics
from tprlab.analysis.statistics.plan import Plan
from tprlab.cli.main import app
from tprlab.study.protocol.analysis import Analysis
from tprlab.study.protocol.model import Protocol
from tprlab.study.store import database, designs
from tprlab.texts.errors import InputError

TABLE = crossover(1, 8, 12, ratio=0.6)


def protocol(**options):
    given = {"title": "T", "source": "en", "target": "fr", "documents": {"d": "d.txt"}}
    conditions = {"B": {"preset": "PE"}, "A": {"preset": "PE"}}
    return Protocol.model_validate(given | {"conditions": conditions, "analysis": options})


@pytest.fixture(scope="module")
def table_file(tmp_path_factory):
    TABLE.to_csv(file := tmp_path_factory.mktemp("study") / "times.csv", index=False)
    return file


def analyze(file, out, *options):
    return CliRunner().invoke(
        app, ["analyze", str(file), "--out", str(out), *options], catch_exceptions=False
    )


def test_with_no_options_it_says_what_it_found_and_explains_every_column(table_file, tmp_path):
    said = " ".join(analyze(table_file, tmp_path).stdout.split())
    effects = pd.read_csv(tmp_path / "effects.csv")
    assert effects[["outcome", "role"]].to_numpy().tolist() == [
        ["fdur_ms", "primary"],
        ["kdur_ms", "exploratory"],
    ]
    assert all(sentence in said for sentence in effects["sentence"])
    assert effects["ratio"][0] == pytest.approx(
        analysis.Comparison(TABLE, "fdur_ms").effects["ratio"][0]
    )
    assert set(effects) <= set(pd.read_csv(tmp_path / "codebook.csv")["name"])
    methods = json.loads((tmp_path / "settings.json").read_text())["statistics"]["times"]["methods"]
    assert "random slopes of condition by participant and item" in methods


def test_options_choose_the_outcome_baseline_and_margin(table_file, tmp_path):
    said = analyze(
        table_file, tmp_path, "--primary", "kdur_ms", "--baseline", "B", "--margin", "7,5 %"
    ).stdout
    row = pd.read_csv(tmp_path / "effects.csv").iloc[0]
    assert row[["outcome", "baseline", "margin"]].tolist() == ["kdur_ms", "B", 0.075]
    assert "This margin was not stated" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--margin", "0.1"], "--margin: .* as in 10%"),
        (["--margin", "0%"], "above 0%"),
        (["--primary", "fdur"], 'Did you mean "fdur_ms"'),
        (["--covariate", "shoe size"], 'covariate "shoe size" is no column'),
        (["--baseline", "C"], 'none of the conditions "A", "B"'),
    ],
)
def test_a_mistyped_option_is_refused_before_anything_is_written(
    table_file, tmp_path, options, message
):
    with pytest.raises(InputError, match=message):
        analyze(table_file, tmp_path, *options)
    assert list(tmp_path.iterdir()) == []


def test_the_measures_alone_fit_no_model(table_file, tmp_path):
    results = analysis.load(table_file)
    names = [file.name for file in results.write(tmp_path, statistics=False)]
    assert ("segments.csv" in names, "effects.csv" in names) == (True, False)
    assert "findings" not in vars(results)


def test_the_plan_comes_from_the_store(tmp_path):
    study = Study(tmp_path)
    with database.writing(study.path) as db:
        design = designs.read_design(db, 1)
        design.protocol.analysis = Analysis(primary="ksr", margin="5%")
        designs.add_design(db, design)
    (plan,) = analysis.load(study.folder).plans.values()
    assert (plan.stated.primary, plan.margin) == ("ksr", 0.05)


@pytest.mark.parametrize(
    ("versions", "asked", "beforehand"),
    [
        (["10%"], "", True),
        (["10%"], "10%", True),
        (["10%"], "30%", False),
        (["", "10%"], "", False),
    ],
)
def test_only_a_margin_in_the_first_protocol_was_stated_beforehand(versions, asked, beforehand):
    plan = Plan(Analysis(margin=asked), tuple(protocol(margin=each) for each in versions))
    found = Findings("s", TABLE, plan)
    assert ("stated in the protocol before" in describe_statistics(found)) == beforehand
    assert any("margin was not stated" in note for note in found.notes) != beforehand
    assert found.comparisons[0].effects["baseline"][0] == "B"


def test_a_slip_in_the_protocol_is_noted_and_stops_nothing():
    found = Findings("s", TABLE, Plan(protocols=(protocol(covariates=["yeers"]),)))
    assert '"yeers" is no column' in found.notes[0]
    assert found.comparisons[0].effects["p"].notna().all()


@pytest.mark.parametrize("names", [["pe", "scratch"], ["P", "T"], ["ITP", "PE"], ["b", "a"]])
def test_the_least_aided_condition_is_the_baseline(names):
    assert Plan().conditions(pd.DataFrame({"condition": names})) == names[::-1]


def test_covariates_come_from_participants_answers_and_scales():
    segments = pd.DataFrame(
        {"participant": list("aab"), "condition": list("xyx"), "target_language": "fr"}
    )
    about = {"form": "f", "answer_status": "answered", "type": "number"}
    answers = pd.DataFrame(
        about | {"participant": list("ab"), "condition": "", "question": "years", "value": [3.0, 9]}
    )
    scores = pd.DataFrame(
        {
            "participant": "a",
            "condition": list("yx"),
            "form": "f",
            "scale": "tlx",
            "score": [20.0, 50],
        }
    )
    people = pd.DataFrame({"participant": list("ba"), "typing_cpm": [200.0, 300]})
    found = gather(["typing", "f.years", "tlx", "language"], segments, people, answers, scores)
    assert found.iloc[:, 3:].fillna(-1).to_numpy().tolist() == [
        [300, 3, 50, "fr"],
        [300, 3, 20, "fr"],
        [200, 9, -1, "fr"],
    ]


def test_tsoukalas_mean_ter(shared_data):
    results = analysis.load(shared_data / "published-tables" / "tsoukala-table-5.4.csv")
    means = analysis.summarize(results.segments, "condition", ["ter"]).set_index("condition")
    assert means["mean_of_participants"].round(4).to_dict() == {"ITP": 0.4218, "PE": 0.4161}
    assert results.compare("ter").effects["p"][0] > 0.05


def test_torregrosas_characters_per_second(shared_data):
    results = analysis.load(shared_data / "published-tables" / "torregrosa-table-2.csv")
    effects = results.compare("characters / tdur_ms").effects.query("baseline == 'unassisted'")
    changes = dict(zip(effects["condition"], np.rint(100 * effects["ratio"] - 100), strict=True))
    assert changes == {"black-box": 4, "glass-box": -12}


def test_sanchis_trilles_editors_who_would_drop_the_interactivity(shared_data):
    file = shared_data / "published-tables" / "sanchis-trilles-ratings.csv"
    results = analysis.load(file, settings=analysis.Settings(analysis=Analysis(surveys=str(file))))
    counts = results.tables()["answer_counts"].query(
        "question == 'prefer_no_itp' and answer == 'Yes'"
    )
    assert counts[["condition", "count", "responses"]].to_numpy().tolist() == [
        ["ITP", 7, 9],
        ["AITP", 2, 9],
    ]


def with_own_columns(folder, **saving):
    rng = np.random.default_rng(0)
    table = TABLE.assign(
        difficulty=rng.choice([-1.5, 0.25, 3.5], len(TABLE)),
        adequacy=rng.choice([1.5, 2.5, 4.25], len(TABLE)),
    )
    table.loc[3, ["difficulty", "adequacy"]] = np.nan
    (folder / "own.csv").write_text(table.to_csv(index=False, **saving))
    asked = Analysis(covariates=["difficulty"], outcomes=["adequacy"])
    results = analysis.load(folder / "own.csv", settings=analysis.Settings(analysis=asked))
    return table, results.findings["own"]


@pytest.mark.parametrize("saving", [{}, {"sep": ";", "decimal": ","}, {"na_rep": "NA"}])
def test_own_columns_are_numbers_however_they_were_saved(tmp_path, saving):
    table, found = with_own_columns(tmp_path, **saving)
    time, adequacy = found.comparisons[:2]
    clean = analysis.Comparison(table, "fdur_ms", found.plan).coefficients
    assert time.coefficients["term"].tolist() == clean["term"].tolist()
    assert time.coefficients["estimate"].tolist() == pytest.approx(clean["estimate"], rel=1e-4)
    means = table.groupby("condition")["adequacy"].mean()
    assert adequacy.effects["ratio"][0] == pytest.approx(means["B"] / means["A"])
    assert "Segments left out for want of a value: 1." in adequacy.notes


def test_a_word_among_numbers_is_named(tmp_path):
    _, found = with_own_columns(tmp_path, na_rep="?")
    assert '"adequacy" holds "?"' in found.comparisons[1].reason
    assert any('not as numbers, since it holds "?"' in note for note in found.notes)


def test_unknown_texts_are_a_caveat():
    def doubts(table):
        return any("Which texts" in note for note in Findings("s", table, Plan()).notes)

    assert doubts(TABLE.drop(columns=["document", "item"]))
    assert not doubts(TABLE.drop(columns="document"))
    assert not doubts(TABLE.drop(columns="item"))


def test_a_note_on_one_outcome_names_it_where_nothing_can_be_tested():
    table = TABLE[TABLE["participant"] == TABLE["participant"].iloc[0]]
    table = table.assign(hter=0.5, hter_edits=5, hter_length=10, hter_label="distance from MT")
    (note,) = (
        note
        for note in Findings("s", table, Plan(Analysis(outcomes=["hter"]))).notes
        if "editing rate" in note
    )
    assert note.startswith("HTER: ")


def test_without_times_no_outcome_is_called_primary():
    methods = describe_statistics(Findings("s", TABLE.drop(columns="fdur_ms"), Plan()))
    assert methods.startswith("Fdur is not known in these data, so all outcomes are exploratory.")


def test_the_order_that_gives_colours_does_not_follow_the_baseline_or_the_data():
    plan, segments = Plan(Analysis(baseline="A"), (protocol(),)), TABLE.query("condition == 'A'")
    assert (plan.all_conditions(segments), plan.conditions(TABLE)) == (["B", "A"], ["A", "B"])
