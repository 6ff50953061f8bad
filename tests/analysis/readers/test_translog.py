import random

import pytest

from tests.analysis.readers.logs import element, key, translog, typed
from tprlab import analysis
from tprlab.analysis.replay import Replay
from tprlab.texts.errors import InputError

SOURCE = "The cat is sick. It sleeps all day long in the sun. Good night."
MT = "Le chat est mal. Il dort toute la journée au soleil. Bonne nuit."


def read(tmp_path, events, **texts):
    (log,) = analysis.read_logs(translog(tmp_path / "a.xml", events, **texts))
    return log


def changes(log):
    edits = log.edits.assign(row=log.segment_rows(log.edits))
    return list(edits[["row", "offset", "removed", "inserted"]].itertuples(index=False, name=None))


def test_post_editing(tmp_path):
    events = [
        element("Mouse", Time=500, Cursor=15, Value="Down"),
        element("Mouse", Time=600, Cursor=15, Value="Up"),
        *typed("ade", 15, time=2000),
        key(3000, 18, "navi", "[End]"),
        key(9000, 62, "insert", "s", Text="nuit", Block=4),
        *typed("oirée", 63, time=9200),
    ]
    final = MT.replace("mal.", "malade.").replace("nuit", "soirée")
    path = translog(tmp_path / "P03_P12.xml", events, source=SOURCE, initial=MT, final=final)
    results = analysis.load(path)
    assert results.sessions.loc[
        0, ["participant", "condition", "document", "task_ms"]
    ].tolist() == [*("P03", "P", "12", 9_000_000)]
    names = [
        "tdur_ms",
        "kdur_ms",
        "insertions",
        "deletions",
        "keystrokes",
        "mouse_actions",
        "hter",
        "flags",
        "mt",
    ]
    assert results.segments[names].to_numpy().tolist() == [
        [2200, 200, 3, 0, 3, 1, 0.25, "", "Le chat est mal."],
        [0, 0, 0, 0, 0, 0, 0, "untimed", "Il dort toute la journée au soleil."],
        [7400, 600, 6, 4, 7, 0, 0.5, "", "Bonne nuit."],
    ]


def test_a_draft_that_is_replaced_whole_stays_the_mt_of_each_sentence(tmp_path):
    final = "Minet est malade. Il passe ses jours à dormir dehors. Dors bien."
    events = [key(10, 0, "edit", "[Ctrl+V]", Text=MT, Paste=final)]
    log = read(tmp_path, events, source=SOURCE, initial=MT, final=final)
    assert " ".join(log.segments["mt"]) == MT
    assert log.segments["mt"].str[:3].tolist() == ["Le ", "Il ", "Bon"]
    assert log.total(log.edits, log.edits["insertions"]).tolist() == [18, 36, 10]
    assert log.edits["outside"].all()
    assert len(log.keys) == 1


@pytest.mark.parametrize(
    ("final", "segments"),
    [
        ("", {1: "", 2: "", 3: ""}),
        ("Le chat va mal.", {1: "Le chat va mal.", 2: "", 3: ""}),
        (
            "Le chat va mal. Il dort au soleil. Tout le jour. Bonne nuit.",
            {1: "Le chat va mal.", 2: "Il dort au soleil. Tout le jour.", 3: "Bonne nuit."},
        ),
        (
            "Malade, le chat dort toute la journée en plein soleil. Bonne nuit.",
            {1: "Malade, le chat dort toute la journée en plein soleil.", 3: "Bonne nuit."},
        ),
        (
            "猫病了。它整天在阳光下睡觉。晚安。",
            {1: "猫病了。", 2: "它整天在阳光下睡觉。", 3: "晚安。"},
        ),
    ],
    ids=["nothing", "unfinished", "split", "joined", "Chinese"],
)
def test_sentences_are_held_against_the_source(tmp_path, final, segments):
    log = read(tmp_path, typed(final), source=SOURCE, final=final)
    assert log.segments.set_index("segment")["final_text"].to_dict() == segments
    assert " ".join(log.segments["source"]) == SOURCE


def test_every_kind_of_key(tmp_path):
    events = [
        *typed("ab"),
        key(2000, 2, "return", "[Return]"),
        key(2100, 0, "edit", "[Ctrl+C]", Text="ab"),
        key(2200, 3, "edit", "[Ctrl+V]", Paste="ab"),
        key(2300, 0, "edit", "[Ctrl+X]", Text="a"),
        key(2400, 0, "delete", "[Delete]"),
        key(2500, 3, "IME", "[n]"),
        key(2600, 3, "insert", "你", IMEtext="ni"),
        key(2700, 4, "speech", " oui"),
        key(2800, 0, "Adelete", "", Text="\n"),
    ]
    log = read(tmp_path, events, final="ab你 oui")
    assert log.edits[["origin", "removed", "inserted"]].to_numpy().tolist()[2:] == [
        *(["type", "", "\n"], ["paste", "", "ab"], ["cut", "a", ""], ["delete", "b", ""]),
        *(
            ["compose", "", ""],
            ["compose", "", "你"],
            ["unkeyed", "", " oui"],
            ["system", "\n", ""],
        ),
    ]
    assert log.keys["role"].tolist() == [*["text"] * 3, *["command"] * 3, "erase", "composition"]
    assert (log.flags.empty, log.edits["outside"].any()) == (True, False)


def test_only_the_sentence_that_does_not_replay_is_flagged(tmp_path):
    events = [*typed("X", 20), key(2000, 21, "edit", "[Ctrl+Z]")]
    log = read(tmp_path, events, source=SOURCE, initial=MT, final=MT)
    assert log.flags.to_numpy().tolist() == [[1, "replay_mismatch"]]


@pytest.mark.parametrize("width", [1, 2], ids=["code points", "UTF-16"])
def test_an_emoji_may_be_counted_either_way(tmp_path, width):
    log = read(tmp_path, typed("x", width + 1), initial="😀abc", final="😀axbc")
    assert (changes(log), log.flags.empty) == ([(0, 2, "", "x")], True)


def test_fixations_fall_in_the_text_of_their_moment(tmp_path):
    looks = [(1, 500, 20, 200), (2, 600, 18, 150.5), (2, 5000, 18, 100), (2, 6000, 3, 0)]
    events = [element("Fix", Win=w, Time=t, Cursor=c, Dur=d, X=1, Y=2) for w, t, c, d in looks]
    events += [*typed("ade", 15), element("Eye", Time=1, Xl=3)]
    log = read(tmp_path, events, source=SOURCE, initial=MT, final=MT.replace("mal.", "malade."))
    assert log.fixations[["window", "segment_row", "offset", "end"]].to_numpy().tolist() == [
        *(["source", 1, 3, 700], ["target", 1, 1, 750.5], ["target", 0, 18, 5100])
    ]
    assert len(log.visits) == 1


def test_a_converted_log_that_is_not_well_formed(tmp_path):
    keys = [
        f'<Key Time="{n}" Cursor="{n + 1}" Type="insert" Value="{c}"/>' for n, c in enumerate('&<"')
    ]
    final = "".join(element("CharPos", Value=each) for each in 'a&<"')
    path = tmp_path / "P01_P1.Event.xml"
    path.write_text(
        '<LogFile><Languages source="en" target="da" task="post-editing"/><TranslationChar>'
        f'<CharPos Value="a"/></TranslationChar><Events>{"".join(keys)}</Events>'
        f"<FinalText>{final}</FinalText></LogFile>"
    )
    (log,) = analysis.read_logs(path)
    assert log.sessions.loc[0, ["session", "target_language"]].tolist() == ["P01_P1", "da"]
    assert log.segments.loc[0, ["mt", "final_text"]].tolist() == ["a", 'a&<"']
    assert log.flags.empty


def test_a_bad_time_is_named(tmp_path):
    with pytest.raises(InputError, match=r'a\.xml: an event has the Time "soon"'):
        read(tmp_path, [key("soon", 0, "insert", "a")])


@pytest.mark.parametrize("seed", range(25))
def test_any_editing_is_shared_out_without_loss(tmp_path, seed):
    rng = random.Random(seed)
    text = initial = rng.choice(["", MT])
    events, counts = [], [0, 0]
    for time in range(rng.randrange(60)):
        at = rng.randint(0, len(text))
        removed = text[at : at + rng.choice([0, 0, 1, 4, 30])]
        inserted = rng.choice(["", "a", "é", " ", ". B", "\nUn. Deux. "])
        events.append(key(time, at, "edit", "[Ctrl+V]", Text=removed, Paste=inserted))
        text = text[:at] + inserted + text[at + len(removed) :]
        counts = [counts[0] + len(inserted), counts[1] + len(removed)]
    log = read(tmp_path, events, source=rng.choice(["", SOURCE]), initial=initial, final=text)
    assert log.edits[["insertions", "deletions"]].sum().tolist() == counts
    assert "".join("".join(log.segments["final_text"]).split()) == "".join(text.split())
    assert log.flags.empty
    replay, left = Replay(log.visits, log.edits), {}
    for visit in log.visits.itertuples():
        assert left.get(visit.segment_row, visit.start_text) == visit.start_text
        left[visit.segment_row] = replay.text(visit.Index)
        assert left[visit.segment_row] == visit.end_text
    assert all(text.strip() == log.segments.loc[row, "final_text"] for row, text in left.items())
