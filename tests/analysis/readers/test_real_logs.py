"""Published figures, reproduced from the logs that they were made from."""

import csv
import shutil

import pandas as pd
import pytest

from tests.analysis.readers.logs import needs_data
from tests.places import DATA
from tprlab import analysis
from tprlab.analysis.replay import Replay

pytestmark = needs_data


def published(pattern):
    files = sorted((DATA / "lecontra").glob(pattern))
    return pd.concat(pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE) for file in files)


@pytest.fixture(scope="module")
def lecontra(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keystrokes")
    for file in (DATA / "lecontra").glob("*.kd"):
        shutil.copy(file, folder)
    return analysis.load(folder)


def test_lecontras_segments_follow_from_its_keystrokes_alone(lecontra):
    theirs = published("*.sg").set_index(["Session", "TTseg"])
    ours = lecontra.segments.set_index(["session", "segment"])
    # This session's last target segment has no published row, and counts in the others.
    assert ours.index.difference(theirs.index).get_level_values(0).tolist() == ["P01_T22"]
    ours = ours.loc[theirs.index]
    assert len(theirs) == 709
    assert ours["tdur_ms"].tolist() == theirs["Dur"].tolist()
    assert ours["fdur_ms"].tolist() == theirs["FDur"].tolist()
    pairs = {"kdur_ms": "TD5000", "insertions": "Ins", "deletions": "Del", "visits": "Nedit"}
    for name, column in pairs.items():
        differing = theirs.index[ours[name].to_numpy() != theirs[column].to_numpy()]
        assert len(differing) <= 3
        assert set(differing.get_level_values(0)) <= {"P01_T22"}, name
    assert lecontra.segments["keystrokes"].isna().all()


def test_lecontras_sessions_and_production_units(lecontra):
    ours = lecontra.sessions.set_index("session")
    theirs = published("*.ss").set_index("Session").loc[ours.index]
    assert len(ours) == 70
    assert ours["production_units"].to_dict() == published("*.pu").value_counts("Session").to_dict()
    assert ours[["insertions", "deletions"]].to_numpy().tolist() == (
        theirs[["Ins", "Del"]].to_numpy().tolist()
    )
    assert ours["participant"].tolist() == theirs["Part"].tolist()


def test_lecontras_keystrokes_replay_to_the_letters_of_its_tokens(lecontra):
    def letters(texts):
        return "".join(filter(str.isalnum, "".join(texts)))

    ours = lecontra.segments.groupby("session")["final_text"].agg(letters)
    assert ours.to_dict() == published("*.tt").groupby("Session")["TToken"].agg(letters).to_dict()


def test_a_sessions_other_tables_add_its_length_source_and_alignments():
    logs = []
    results = analysis.load(*(DATA / "lecontra").glob("P0?_T02.*"), each_log=logs.append)
    assert results.notes == []
    assert results.sessions.set_index("session").loc["P01_T02", "task_ms"] == 236_781
    assert results.segments.value_counts("item").tolist() == [2] * 6
    (log,) = (log for log in logs if log.alignments is not None)
    source, final = log.segments.loc[0, ["source", "final_text"]]
    first = log.alignments.head(2).itertuples()
    assert [
        (source[each.source_start : each.source_end], final[each.target_start : each.target_end])
        for each in first
    ] == [("They", "Ze"), ("are", "zijn")]


def test_creamts_times_and_keys_are_the_published_ones():
    results = analysis.load(DATA / "creamt")
    ours = results.segments
    ours = ours.set_index(ours["session"] + "-" + ours["segment"].astype(str))
    theirs = pd.read_csv(DATA / "creamt" / "per2csv.csv")
    ours = ours.loc[theirs["id"].str.lower()].reset_index(drop=True)
    assert len(ours) == len(results.segments) == 492
    expected = {
        "tdur_ms": (theirs["edit_time"] * 1000).round(),
        "keystrokes": theirs["k_total"],
        "keystrokes_text": theirs[["k_letter", "k_digit", "k_white", "k_symbol"]].sum(axis=1),
        "keystrokes_erase": theirs["k_erase"],
        "keystrokes_navigation": theirs["k_nav"],
        "keystrokes_command": theirs[["k_copy", "k_cut", "k_paste", "k_do"]].sum(axis=1),
        "visits": theirs["num_annotations"],
        "participant": theirs["subject"],
        "condition": theirs["tasktype"],
    }
    for name, values in expected.items():
        assert ours[name].tolist() == values.tolist(), name
    assert (ours["participant"].nunique(), ours["item"].nunique()) == (4, 123)
    assert ours.groupby("item")["source"].size().eq(4).all()

    corrupt = ours["flags"].str.contains("corrupt_visit")
    assert ours.loc[corrupt, "condition"].tolist() == ["ht"] * 16
    assert ours["excluded"].equals(corrupt)
    assert results.exclusions.loc[0, ["rule", "removed"]].tolist() == ["corrupt_visit", 16]
    # Some post-edits take fewer keys than single insertions and deletions would.
    assert (ours["ksr"] < ours["esr"])[ours["condition"] == "pe"].sum() == 37


def test_the_translog_sample_passes_through_all_its_states():
    lines = (DATA / "translog" / "A02.states.txt").read_text("utf-8").splitlines()
    expected = [
        (int(line.split("\t")[0]), line.split("\t")[3].replace("␤", "\n")) for line in lines
    ]
    (log,) = analysis.read_logs(DATA / "translog")
    replay, texts, states = Replay(log.visits, log.edits), [""] * len(log.segments), []
    for visit_row, row in enumerate(log.visits["segment_row"]):
        for texts[row] in list(replay.states(visit_row))[1:]:
            states.append("".join(texts))
    assert len(expected) == 1511
    assert list(zip(log.edits["time"], states, strict=True)) == expected
    assert log.flags.empty
    # The translator made two sentences of the first, and of the fifth.
    sentences = [len(text.rstrip(".").split(". ")) for text in log.segments["final_text"]]
    assert sentences == [2, 1, 1, 1, 2, 1, 1, 1, 1, 1]


def test_the_idfx_sample_replays_to_its_final_text():
    segments = analysis.load(DATA / "idfx").segments
    assert segments["final_text"].tolist() == [(DATA / "idfx" / "M_ft_1.txt").read_text("utf-8")]
    assert segments["flags"].tolist() == [""]


def test_torregrosas_table_gives_the_papers_speeds():
    segments = analysis.load(DATA / "published-tables" / "torregrosa-table-2.csv").segments
    totals = segments.groupby("condition")[["characters", "tdur_ms"]].sum()
    speeds = totals["characters"] / totals["tdur_ms"]
    assert (speeds / speeds["unassisted"]).round(2).tolist() == [1.04, 0.88, 1]
    assert segments["kdur_ms"].isna().all()
