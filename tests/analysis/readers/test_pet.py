import pytest

from tests.analysis.readers.logs import annotation, change, pet, unit
from tprlab import analysis
from tprlab.analysis.readers.pet import milliseconds
from tprlab.texts.errors import InputError


@pytest.mark.parametrize(
    ("time", "ms"),
    [("", None), ("3.5", None), (",7", 7), ("3s,15", 3015), ("2m", 120_000), ("1h1s,0", 3_601_000)],
)
def test_times(time, ms):
    assert milliseconds(time) == ms


def test_a_job_of_mixed_units(tmp_path):
    post_edit = [
        change(20, 0, "in", "😀 mal"),
        change(1000, 6, "in", "e"),
        '<command t="2000">UNDO</command>',
        change(2001, 6, "out", "e"),
        change(9000, 6, "in", " "),
    ]
    restarted = change(5, 40, "in", "x") + '<flow t="9">EDITING_START</flow>'
    units = [
        unit(4, "Sick.", [annotation("😀 mal", "10s,5", "".join(post_edit), tag="PE")], "😀 mal"),
        unit(5, "Yes.", [annotation("Oui.", "9m", restarted, letter=900)]),
        unit(6, "No.", []),
        unit(7, "One two.", [annotation("Un", ",199", change(9, 0, "in", "Un"), tag="PE")], "Un"),
    ]
    results = analysis.load(pet(tmp_path / "job.per", units))
    names = "segment condition tdur_ms kdur_ms insertions keystrokes mt_system final_text flags"
    assert results.segments[names.split()].fillna(-1).to_numpy().tolist() == [
        [4, "pe", 10_005, 1001, 2, -1, "moses", "😀 mal", ""],
        [5, "ht", 540_000, 0, 1, 900, "", "Oui.", "corrupt_visit replay_mismatch long_absence"],
        [6, "ht", -1, -1, -1, -1, "", "", "unconfirmed"],
        [7, "pe", 199, 0, 0, -1, "moses", "Un", "too_fast"],
    ]
    assert results.sessions.loc[0, ["participant", "tdur_ms"]].tolist() == ["T1", 10_204]


def test_without_events_only_pets_own_counts_are_known(tmp_path):
    visits = [annotation("Oui", "2s", letter=3), annotation("Oui.", "1s", letter=0, symbol=1)]
    row = analysis.load(pet(tmp_path / "job.per", [unit(1, "Yes.", visits)])).segments.iloc[0]
    assert row[["tdur_ms", "visits", "keystrokes", "ksr", "flags"]].tolist() == [3000, 2, 4, 1, ""]
    assert row[["kdur_ms", "insertions", "pauses_with_ends"]].isna().all()


@pytest.mark.parametrize(
    ("visits", "message"),
    [([], "no unit of this PET job was worked on"), ([annotation("", "3.5")], "line 2: a visit")],
)
def test_faults_are_named(tmp_path, visits, message):
    with pytest.raises(InputError, match=message):
        analysis.load(pet(tmp_path / "job.per", [unit(1, "Yes.", visits)]))
