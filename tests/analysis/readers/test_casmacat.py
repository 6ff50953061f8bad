from tests.analysis.readers.logs import casmacat
from tests.analysis.readers.logs import casmacat_event as event
from tprlab import analysis


def text(time, previous, after, cursor, deleted, inserted, edition="manual"):
    told = {"deleted": deleted, "inserted": inserted, "previous": previous, "text": after}
    return event("text", time, 1, cursorPosition=cursor, edition=edition, **told)


def test_prediction_duplicates_lost_events_and_a_session_left_open(tmp_path):
    typed = text(2000, "😀 mal", "😀 ml", 4, "a", "")
    events = [
        event("segmentOpened", 1000, 1, ""),
        text(1100, "", "😀 mal", 0, "", "😀 mal", "ITP"),
        event("keyDown", 2000, 1, which=8),
        typed,
        typed.replace('id="2000"', 'id="2001"'),
        text(2100, "😀 ml", "😀 mlle", 5, "", "le", "ITP"),
        event("fixation", 2200, 1, "-source", duration=80, offset=2, x=1, y=1),
        event("startSession", 60_000, 0),
        event("SEGMENTOPENED", 61_000, 1, ""),
        event("keyDown", 62_000, 1, which=190),
        text(62_000, "😀 mille", "😀 mille.", 0, "", "."),
        event("keyDown", 63_000, 1, which=13, ctrl=1, alt=0),
        event("stopSession", 63_000, 0),
    ]
    path = casmacat(tmp_path / "a.xml", events, ["Bad.", "No."], ["😀 mal"], ["😀 mille."], "ITP")
    logs = []
    results = analysis.load(path, each_log=logs.append)
    names = "condition document visits tdur_ms insertions deletions keystrokes esr flags"
    assert results.segments[names.split()].fillna(-1).to_numpy().tolist() == [
        ["ITP", "news", 2, 3200, 1, 1, 2, -1, ""],
        ["ITP", "news", -1, -1, -1, -1, -1, -1, "unconfirmed"],
    ]
    assert results.sessions.loc[0, "task_ms"] == 5200
    assert logs[0].edits["offset"].tolist() == [0, 3, 4, 3, 7]
    assert logs[0].fixations[["window", "offset", "end"]].to_numpy().tolist() == [
        ["source", 2, 2280]
    ]
