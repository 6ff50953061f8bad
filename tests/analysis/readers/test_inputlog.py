from tests.analysis.readers.logs import idfx, idfx_key
from tprlab import analysis


def word_event(kind, **fields):
    inside = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f'<event type="{kind}"><part type="wordlog">{inside}</part></event>'


def test_selections_pastes_and_both_erasing_keys(tmp_path):
    events = [
        idfx_key(100, 0, "BACK", "&#x8;"),
        idfx_key(200, 0, "LSHIFT", replay=False),
        idfx_key(300, 0, "A", "A"),
        idfx_key(400, 1, "V", "&#x16;", replay=False),
        word_event("insert", position=5, before="bcde", after=""),
        idfx_key(500, 5, "LEFT", replay=False),
        word_event("replacement", start=3, end=5, newtext="de"),
        idfx_key(600, 3, "X", "x", replay=False),
        word_event("replacement", start=3, end=5, newtext="x"),
        idfx_key(700, 1, "DELETE"),
        idfx_key(800, 3, "RETURN"),
    ]
    (log,) = analysis.read_logs(idfx(tmp_path / "a.idfx", events))
    assert log.edits[["time", "origin", "removed", "inserted"]].to_numpy().tolist() == [
        *([300, "type", "", "A"], [400, "paste", "", "bcde"], [600, "type", "de", "x"]),
        *([700, "delete", "b", ""], [800, "type", "", "\n"]),
    ]
    roles = "erase modifier text command navigation text erase text"
    assert log.keys["role"].tolist() == roles.split()
    assert (log.segments["final_text"].tolist(), log.flags.empty) == (["Acx\n"], True)


def test_a_document_that_was_there_before_has_no_known_text(tmp_path):
    events = [idfx_key(100, 20, "A", "a", length=51), idfx_key(300, 9, "BACK", "&#x8;")]
    row = analysis.load(idfx(tmp_path / "a.idfx", events)).segments.iloc[0]
    names = ["insertions", "deletions", "kdur_ms", "final_text", "flags"]
    assert row[names].tolist() == [1, 1, 200, "", ""]


def test_a_key_off_the_text_is_flagged(tmp_path):
    (log,) = analysis.read_logs(idfx(tmp_path / "a.idfx", [idfx_key(100, 7, "A", "a")]))
    assert log.flags["flag"].tolist() == ["replay_mismatch"]
