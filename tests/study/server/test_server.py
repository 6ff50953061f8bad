import json
import sqlite3
import threading
import urllib.error
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.scripted import ScriptedEngine, install
from tests.studies import (
    CATS,
    RAIN,
    T5,
    ServeCommand,
    eventually,
    served,
    stored_events,
    tprlab,
    write_study,
)
from tests.study.designs import imbalances
from tprlab import analysis
from tprlab.study.store import database, participants
from tprlab.study.workers.pool import Worker
from tprlab.texts.errors import InputError


def post(link, call, body=None):
    data = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
    try:
        with urllib.request.urlopen(f"{link}/{call}", data) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.status, refusal.read().decode()


def start(link, **consent):
    post(link, "consent", {"version": post(link, "hello")[1]["version"], **consent})
    return post(link, "resume")[1]


def batch(*events, first=1, load=1):
    numbered = enumerate(events, start=first)
    return {"load": load, "events": [{"seq": n, "time": n, "wall": n} | e for n, e in numbered]}


def translation(text, segment=1, step=1, visit=1):
    where = {"step": step, "segment": segment, "visit": visit, "field": "target"}
    edit = {"offset": 0, "removed": "", "inserted": text, "origin": "type"}
    return [
        where | {"kind": "open", "text": ""},
        where | {"kind": "edit"} | edit,
        where | {"kind": "confirm", "text": text},
    ]


def all_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def study(tmp_path):
    with served(write_study(tmp_path, conditions=["scratch"], participants=2)) as running:
        yield running


def test_before_consent_nothing_is_recorded_and_no_text_is_given(study):
    link = study.links["P01"]
    assert "The cat" not in json.dumps(post(link, "hello"))
    for call in ("resume", "events", "suggest", "withdraw"):
        assert post(link, call, batch({"kind": "load"}))[0] == 403
    with database.reading(study.path) as db:
        invited = participants.find(db, "id", "P01")
    assert (invited.consented, invited.last_seen, invited.load) == (None, None, 0)
    assert stored_events(study.path) == []


def test_a_link_reaches_neither_references_nor_another_participant(study):
    mine, theirs = study.links.values()
    start(theirs)
    post(theirs, "events", batch(*translation("Leur secret"), {"kind": "finish", "step": 0}))
    told = json.dumps([post(mine, "hello"), start(mine)], ensure_ascii=False)
    assert "The cat is sick." in told
    for hidden in ("Leur secret", CATS[0][1], CATS[0][2], theirs[-32:], '"scratch"'):
        assert hidden not in told
    assert post(mine[:-1] + "x", "hello")[0] == 404
    assert post(mine.replace("/p/", "/join/"), "hello")[0] == 404
    assert post(mine, "events", batch({"kind": "load", "participant": "P02"}))[0] == 422
    assert post(mine, "suggest", {"step": 1, "segment": 1, "prefix": ""})[0] == 403
    for path in ("study.sqlite", "cats.csv", "editor/../server/app.py", "editor/%2e%2e/events.py"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(f"{study.address}/{path}")


def test_a_batch_sent_twice_or_cut_otherwise_is_stored_once(study):
    link, events = study.links["P01"], translation("Le chat")
    start(link)
    for sent in (batch(*events[:2]), batch(*events[:2]), batch(*events), batch(events[2], first=3)):
        last = sent["events"][-1]["seq"]
        assert post(link, "events", sent) == (200, {"stored": last, "current": True})
    assert [event.kind for event in stored_events(study.path)] == ["open", "edit", "confirm"]


def test_a_replaced_page_is_told_so_and_its_events_are_still_stored(study):
    link = study.links["P01"]
    assert [start(link)["load"], start(link)["load"]] == [1, 2]
    assert post(link, "events", batch({"kind": "load"}))[1] == {"stored": 1, "current": False}
    assert len(stored_events(study.path)) == 1


def test_abuse_is_refused(study):
    link = study.links["P01"]
    start(link)
    announced = urllib.request.Request(f"{link}/events", b"", {"Content-Length": "2000001"})
    with pytest.raises(urllib.error.HTTPError, match="413"):
        urllib.request.urlopen(announced)
    assert post(link, "events", batch(*[{"kind": "load"}] * 2_001))[0] == 422
    for malformed in (b"", b"[", b'{"load": 1, "events": [{"seq": 1}]}', b"\xff"):
        assert post(link, "events", malformed)[0] == 422
    assert 429 in {post(link, "hello")[0] for _ in range(260)}
    assert post(link, "events", batch({"kind": "load"}))[0] == 200
    assert post(study.links["P02"], "hello")[0] == 200


@pytest.mark.parametrize("conditions", range(2, 7))
def test_simultaneous_sign_ups_fill_each_slot_once(tmp_path, conditions):
    documents = {f"d{n}": [(f"Text {n}.", "r", "m")] for n in range(conditions)}
    named = {f"c{n}": {"preset": "scratch"} for n in range(conditions)}
    slots = conditions * conditions * (1 + conditions % 2)
    write_study(tmp_path, documents, conditions=named, recruitment="open", participants=slots)
    together = threading.Barrier(slots + 3)

    with served(tmp_path) as study, ThreadPoolExecutor(slots + 3) as threads:

        def sign_up(number):
            together.wait()
            return post(study.links[None], "consent", {"version": 1, "claim": f"{number:016}"})[0]

        assert Counter(threads.map(sign_up, range(slots + 3))) == {200: slots, 409: 3}
    with database.reading(study.path) as db:
        everyone = participants.all_participants(db)
    assert sorted(each.slot for each in everyone) == list(range(slots))
    assert imbalances([each.tasks for each in everyone], conditions) == (0, 0, 0)


@pytest.mark.parametrize("how", ["by the participant", "by the researcher"])
def test_withdrawal_leaves_no_trace_and_refuses_later_batches(study, how):
    leaver, stayer = study.links.values()
    start(leaver, recruitment_id="prolific-leaver")
    start(stayer)
    for visit in range(1, 90, 3):
        post(leaver, "events", batch(*translation("xyzzy " * 300, visit=visit), first=visit))
        post(stayer, "events", batch(*translation("Le chat", visit=visit), first=visit))
    (study.folder / "cache").mkdir()
    (study.folder / "cache/derived.json").write_text("xyzzy")

    if how == "by the participant":
        assert post(leaver, "withdraw")[0] == 200
    else:
        assert tprlab("withdraw", study.folder, "P01", "--yes").returncode == 0
    for trace in (b"xyzzy", b"prolific-leaver"):
        assert trace not in all_bytes(study.folder)
    assert post(leaver, "events", batch({"kind": "load"}, first=500))[0] == 410
    assert post(leaver, "consent", {"version": 1})[0] == 410
    assert post(leaver, "hello")[1]["status"] == "withdrawn"
    assert Counter(event.participant for event in stored_events(study.path)) == {"P02": 90}


def test_a_changed_protocol_neither_alters_nor_orphans_data(tmp_path):
    with served(write_study(tmp_path, conditions=["scratch"], participants=2)) as before:
        start(before.links["P01"])
        post(before.links["P01"], "events", batch(*translation("Le chat est malade.")))
    earlier = analysis.load(tmp_path).segments

    (tmp_path / "cats.csv").unlink()
    with served(write_study(tmp_path, {"rain": RAIN}, participants=2)) as after:
        assert list(start(after.links["P01"])["documents"]) == ["cats"]
        assert list(start(after.links["P02"])["documents"]) == ["rain"]
    assert analysis.load(tmp_path).segments.equals(earlier)
    assert earlier[["condition", "source", "ter"]].values.tolist() == [["scratch", CATS[0][0], 0]]


def test_the_next_sittings_texts_are_held_back(tmp_path):
    steps = [{"tasks": {"between_tasks": [{"sitting": {"after_hours": 2}}]}}]
    with served(write_study(tmp_path, {"cats": CATS, "rain": RAIN}, steps=steps)) as study:
        link = study.links["P01"]
        assert list(start(link)["documents"]) == ["cats"]
        post(link, "events", batch({"kind": "finish", "step": 0}, {"kind": "finish", "step": 1}))
        assert post(link, "sitting")[1]["wait_s"] == pytest.approx(7200, abs=30)
        assert post(link, "resume")[1]["documents"] == {}


def test_a_backup_of_a_live_study_is_whole(study, tmp_path_factory):
    link, copy = study.links["P01"], tmp_path_factory.mktemp("elsewhere") / "copy.sqlite"
    start(link)
    post(link, "events", batch(*translation("Le chat")))
    assert tprlab("backup", study.folder, "--out", copy).returncode == 0
    assert [path.name for path in copy.parent.iterdir()] == ["copy.sqlite"]
    assert stored_events(copy) == stored_events(study.path) != []
    assert "exists already" in tprlab("backup", study.folder, "--out", study.path).stderr


def test_events_cannot_be_changed(study):
    start(study.links["P01"])
    post(study.links["P01"], "events", batch({"kind": "load"}))
    with closing(sqlite3.connect(study.path)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute("UPDATE events SET time = 0")


def test_real_data_cannot_join_a_rehearsal_nor_a_newer_format(tmp_path):
    path = write_study(tmp_path) / "study.sqlite"
    database.create(path, simulated=True)
    with pytest.raises(InputError, match="holds a rehearsal"), served(tmp_path):
        pass
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="newer tprlab"), served(tmp_path):
        pass


def test_the_command_listens_on_loopback_and_prints_no_visitors_address(tmp_path):
    server = ServeCommand(write_study(tmp_path))
    assert server.links["P01"].startswith("http://127.0.0.1:")
    start(server.links["P01"])
    post(server.links["P01"], "events", b"not json")
    assert "Cannot listen" in tprlab("serve", tmp_path, "--port", server.port).stderr
    printed = server.stop()
    assert "P01 has started" in printed
    assert printed.count("127.0.0.1") == 1
    own_address = f"http://127.0.0.1:{server.port}".encode()
    assert b"127.0.0.1" not in all_bytes(tmp_path).replace(own_address, b"")
    assert [path.name for path in tmp_path.glob("study.*")] == ["study.sqlite"]


def test_a_killed_engine_is_restarted_and_gives_the_frozen_mt(tmp_path, monkeypatch):
    workers, call = set(), Worker.call
    monkeypatch.setattr(Worker, "call", lambda w, *job: workers.add(w) or call(w, *job))
    conditions = {"ITP": {"words": "all"}, "PE": {}}
    with served(write_study(tmp_path, engines={"t5": T5}, conditions=conditions)) as study:
        paths = {link: start(link)["stages"][1] for link in study.links.values()}
        itp, pe = sorted(paths, key=lambda link: paths[link]["settings"]["start"])
        for worker in workers:
            worker.kill()
        question = {"step": 1, "segment": 1, "prefix": ""}
        shown = eventually(lambda: (r := post(itp, "suggest", question))[0] == 200 and r[1])
        assert shown["options"] == [paths[pe]["segments"][0]["start"]] == ["Le chat est malade."]


@pytest.mark.parametrize(("learning", "for_others"), [("own", "Il dort."), ("shared", "Appris !")])
def test_what_is_learned_counts_from_the_next_opening(tmp_path, monkeypatch, learning, for_others):
    script = {CATS[0][0]: ["Il souffre."], CATS[1][0]: ["Il dort."]}
    bench = install(monkeypatch, ScriptedEngine(script))
    conditions = {"ITP": {"learning": learning}}
    write_study(tmp_path, engines={"e": "scripted"}, conditions=conditions, participants=2)
    second = {"step": 1, "segment": 2}

    def suggestion(link, through=None):
        known = post(link, "learned", second)[1]["confirmations"]
        through = max(known, default=0) if through is None else through
        return post(link, "suggest", second | {"prefix": "", "learned_through": through})[1]

    with served(tmp_path) as study:
        teacher, other = study.links.values()
        start(teacher)
        start(other)
        post(teacher, "events", batch(*translation("Appris !")))
        assert suggestion(teacher)["options"] == ["Appris !"]
        assert suggestion(teacher, through=0)["options"] == ["Il dort."]
        assert suggestion(other)["options"] == [for_others]
        post(teacher, "withdraw")
        assert not bench.learners
        assert suggestion(other, through=1)["options"] == ["Il dort."]


def test_nobody_queues_for_a_remote_engine(tmp_path, monkeypatch):
    engine = ScriptedEngine({source: ["Il dort."] for source, *_ in CATS})
    engine.remote = True
    install(monkeypatch, engine)
    write_study(tmp_path, engines={"e": "scripted"}, conditions=["ITP"], participants=6)
    with served(tmp_path) as study, ThreadPoolExecutor(6) as threads:
        all_asking, opened = threading.Barrier(6, timeout=20), engine.open
        engine.open = lambda source: (all_asking.wait(), opened(source))[1]

        def suggestion(link):
            start(link)
            return post(link, "suggest", {"step": 1, "segment": 1, "prefix": ""})[1]["options"]

        assert list(threads.map(suggestion, study.links.values())) == [["Il dort."]] * 6
