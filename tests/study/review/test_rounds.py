"""Reviews of a study's own texts, through the server as a page would ask for them."""

import csv
import json
import os
import re
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from tests.studies import CATS, RAIN, served, stored_events, write_study
from tprlab import analysis
from tprlab.analysis.exports.lines import write_events
from tprlab.analysis.rules import Rule
from tprlab.cli.managing import backup, drop
from tprlab.cli.reviewing import review
from tprlab.engines.correcting.training import Triple, train
from tprlab.study.copying import copy_protocol
from tprlab.study.network import links
from tprlab.study.rehearsal.page import Page, RefusedError
from tprlab.study.review.texts import blinded
from tprlab.study.store import database, designs
from tprlab.study.withdrawal import withdraw
from tprlab.texts.errors import InputError
from tprlab.texts.progress import silent

CONDITIONS = {"unaided": {"preset": "scratch"}, "assisted": {"preset": "PE"}}
MARKS = {"P01": "abricot", "P02": "banane", "P03": "cerise", "P04": "datte"}
"""A word by which the tests, and nobody else, can tell an author."""


class Person(Page):
    def __init__(self, link):
        super().__init__(link, realtime=False)
        self.heard = []
        self.ask("consent", {"version": self.ask("hello")["version"]})
        self.path = self.load()

    def ask(self, call, body=None):
        self.heard.append(super().ask(call, body))
        return self.heard[-1]

    def write(self, step, number, start, text, ms=1000):
        self.where = {"step": step, "segment": number, "visit": self.seq + 1}
        self.record("open", text=start)
        self.wait(ms)
        self.record("edit", offset=0, removed=start, inserted=text, origin="type")
        self.record("confirm", text=text)

    def finish(self, step):
        self.where = {"step": step}
        self.record("finish")
        self.flush()

    def translate(self):
        """Post-editing is twice as fast, has a second word, and leaves odd spaces."""
        mark = MARKS[self.path["participant"]]
        for step, stage in enumerate(self.path["stages"]):
            for each in stage.get("segments", []):
                number, start = each["number"], each["start"]
                text = f" {mark}\u00a0 vite\u200b {number} " if start else f"{mark} {number}"
                self.write(step, number, start, "un brouillon", 0)
                self.write(step, number, "un brouillon", text, 2000 if start else 4000)
            if stage["kind"] != "review":
                self.finish(step)
        return self

    def cards(self, step=0):
        return self.ask("review", {"step": step}).get("cards")

    def judge(self, card, answers, step=0):
        self.where = {"step": step, "segment": card["number"], "visit": self.seq + 1}
        self.record("open")
        self.wait(1500)
        self.record("submit", detail={"answers": answers})


@pytest.fixture
def run(tmp_path):
    """Serves the study, as often as asked, and gives a way to come by a link."""
    with ExitStack() as stack:

        def start(**settings):
            stack.close()
            if settings:
                documents = {"cats": CATS, "rain": RAIN}
                write_study(tmp_path, documents, conditions=CONDITIONS, participants=4, **settings)
            study = stack.enter_context(served(tmp_path))

            def come(name):
                with database.reading(study.path) as db:
                    (link,) = (each.url for each in links(db) if each.participant == name)
                return stack.enter_context(closing(Person(link)))

            return come

        yield start


def authors(cards):
    names = {mark: name for name, mark in MARKS.items()}
    return [names[text.split()[0]] for card in cards for text in card["texts"]]


def test_a_finished_study_is_reviewed_blind_and_joined_with_its_times(run, tmp_path, capsys):
    come = run(title="Unaided or assisted", completion_url="https://example.org/paid")
    with pytest.raises(InputError, match="Nobody has finished"):
        review(tmp_path, ["rating"])
    for name in MARKS:
        come(name).translate()
    review(tmp_path, ["Rating", "preference"], 4)
    assert "16 texts, each for 2 of 4 reviewers. A reviewer gets about 8" in capsys.readouterr().out
    with pytest.raises(InputError, match="already"):
        review(tmp_path, ["errors"])

    come = run()
    for name in ("R01", "R02", "R03", "R04"):
        reviewer = come(name)
        with pytest.raises(RefusedError):
            reviewer.cards(step=1)
        cards = reviewer.cards()
        assert sum("vite" in card["texts"][0] for card in cards) == 4 == len(cards) / 2
        for card in cards:
            reviewer.judge(card, {"fluency": 3, "adequacy": 2 if "vite" in card["texts"][0] else 5})
        reviewer.finish(0)
        pairs = reviewer.cards(step=1)
        for card in pairs:
            slow = "second" if "vite" in card["texts"][0] else "first"
            reviewer.judge(card, {"preference": slow}, step=1)
        reviewer.finish(1)

        for dealt in (cards, pairs):
            assert [card["number"] for card in dealt] == list(range(1, len(dealt) + 1))
            assert {tuple(card) for card in dealt} == {("number", "texts", "source")}
            assert all(re.fullmatch(r"\w+( vite)? \d", t) for card in dealt for t in card["texts"])
        heard = json.dumps([{k: v for k, v in a.items() if k != "words"} for a in reviewer.heard])
        assert not re.search(r"(?i)unaided|assisted|P0\d|cats|\"rain|brouillon|paid", heard)

    results = analysis.load(tmp_path)
    (found,) = results.reviews.values()
    ratings = found.scores[found.scores["criterion"] == "adequacy"]
    assert Counter(ratings["unit"]) == dict.fromkeys(ratings["unit"], 2)
    assert list(ratings["participant"]) == authors([{"texts": ratings["text"]}])
    assert set(map(tuple, ratings[["condition", "score", "time_ms", "review_ms"]].to_numpy())) == {
        ("assisted", 2, 2000, 1500),
        ("unaided", 5, 4000, 1500),
    }
    joined = ratings.merge(results.segments, on=["session", "segment", "condition", "source"])
    assert len(joined) == 32
    effects = found.effects.set_index("criterion")
    assert effects["difference"].to_dict() == {"adequacy": -3, "fluency": 0, "preference": -1}
    assert effects.loc["preference", ["wins", "ties", "losses"]].tolist() == [0, 0, 16]
    assert found.agreement.set_index("criterion").loc["adequacy", "alpha"] == 1
    speed = found.speed.set_index(["criterion", "participant", "condition"])
    words = ratings.query("participant == 'P01' and condition == 'assisted'")["source_words"].mean()
    assert speed.loc[("adequacy", "P01", "assisted"), "pace_ms"] == pytest.approx(2000 / words)
    assert len(results.plans[tmp_path.name].protocols) == 1

    rules = (Rule(column="participant", values=("P01", "R02")),)
    (fewer,) = analysis.select(results, analysis.Settings(exclude=rules)).reviews.values()
    named = fewer.scores[["participant", "baseline_participant", "reviewer"]]
    assert list(fewer.scores["excluded"]) == list(named.isin(["P01", "R02"]).any(axis=1))

    exported = tmp_path / "out.jsonl"
    write_events(tmp_path / "study.sqlite", "", exported, recruitment_ids=False, progress=silent)
    (again,) = analysis.load(exported).reviews.values()
    assert again.scores.drop(columns="study").equals(found.scores.drop(columns="study"))


def test_peers_wait_for_each_other_and_never_get_their_own(run, tmp_path):
    come = run(steps=["tasks", {"review": "rating"}])
    early = come("P04")
    with pytest.raises(RefusedError):
        early.cards(step=4)
    peers = {name: come(name).translate() for name in ("P01", "P02", "P03")}
    assert peers["P01"].cards(step=4) is None

    review(tmp_path)
    hands = {name: authors(peer.cards(step=4)) for name, peer in peers.items()}
    assert {name: Counter(hand) for name, hand in hands.items()} == {
        name: {other: 4 for other in peers if other != name} for name in peers
    }
    assert authors(peers["P01"].cards(step=4)) == hands["P01"]
    late = authors(early.translate().cards(step=4))
    assert late
    assert "P04" not in late


def test_a_late_upload_from_a_replaced_page_is_not_what_is_reviewed(run, tmp_path):
    come = run(reviewers={"count": 1, "steps": [{"review": "rating"}]})
    offline = come("P01")
    step = next(n for n, stage in enumerate(offline.path["stages"]) if "segments" in stage)
    offline.write(step, 1, offline.path["stages"][step]["segments"][0]["start"], "abricot périmé")
    come("P01").translate()
    offline.flush()
    review(tmp_path)
    given = {card["texts"][0] for card in come("R01").cards()}
    assert "abricot périmé" in [
        each.text for each in stored_events(tmp_path / "study.sqlite", "P01")
    ]
    assert given == set(map(blinded, analysis.load(tmp_path).segments["final_text"]))


def test_a_successor_gets_what_a_dropout_left_undone(run, tmp_path):
    steps = [{"review": {"kind": "rating", "reviews_per_text": 1}}]
    come = run(reviewers={"steps": steps})
    leaver = come("R01")
    assert leaver.cards() is None
    for name in MARKS:
        come(name).translate()
    left = leaver.cards()
    leaver.judge(left[0], {"fluency": 1, "adequacy": 1})
    leaver.flush()
    come("R02").cards()
    drop(tmp_path, "R01")
    (found,) = analysis.load(tmp_path).reviews.values()
    assert found.notes == ["Texts or pairs that reviewers hold and have not judged: 15."]

    def texts(cards):
        return sorted((card["source"], card["texts"]) for card in cards)

    assert texts(come("R03").cards()) == texts(left[1:])


def test_reviewers_by_an_open_link_share_a_table_as_if_all_were_known(tmp_path):
    copy_protocol("blind-review", tmp_path)
    path = tmp_path / "protocol.yaml"
    path.write_text(path.read_text().replace("  - form: background\n", "") + "recruitment: open\n")
    hands = []
    with served(tmp_path) as study:
        for number in range(4):
            with closing(Page(study.links[None], realtime=False)) as page:
                token = page.ask("consent", {"version": 1, "claim": f"{number}" * 16})["token"]
            with closing(Person(f"{study.address}/p/{token}")) as reviewer:
                hands.append([card["texts"][0] for card in reviewer.cards()])
    assert [len(hand) for hand in hands] == [18] * 4
    assert set(Counter(text for hand in hands for text in hand).values()) == {2}


def test_a_withdrawn_author_lives_on_nowhere(run, tmp_path):
    come, path = run(reviewers={"steps": [{"review": "revision"}]}), tmp_path / "study.sqlite"
    people = {name: come(name).translate() for name in MARKS}
    before, meanwhile = come("R01"), come("R02")
    hands = {reviewer: reviewer.cards() for reviewer in (before, meanwhile)}

    def revise(reviewer):
        for card in hands[reviewer]:
            reviewer.write(0, card["number"], card["texts"][0], f"{card['texts'][0]} revu")
        reviewer.flush()

    revise(before)
    assert b"abricot" in path.read_bytes() + path.with_name("study.sqlite-wal").read_bytes()
    people["P01"].ask("withdraw")
    withdraw(path, "P02")
    revise(meanwhile)

    for reviewer in hands:
        assert Counter(authors(reviewer.cards())) == {"P03": 4, "P04": 4}
    for file in tmp_path.glob("study.sqlite*"):
        assert not re.search(b"abricot|banane", file.read_bytes()), file
    with closing(sqlite3.connect(path)) as db:
        assert db.execute(
            "SELECT count(*) FROM confirmations WHERE text LIKE '%revu'"
        ).fetchone() == (16,)
    assert len(stored_events(path, "R02")) == meanwhile.seq

    results = analysis.load(tmp_path)
    (found,) = results.reviews.values()
    assert Counter(found.scores["participant"]) == {"P03": 8, "P04": 8}
    assert set(found.scores["score"]) == {1 / 3, 1 / 4}
    assert not results.participants[["missing_events", "stray_events"]].any(axis=None)


def files_with(word, folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return [str(file.relative_to(folder)) for file in files if word in file.read_bytes()]


def test_a_withdrawal_reaches_a_table_under_review(run, tmp_path, caplog):
    with (tmp_path / "outputs.csv").open("w", newline="") as file:
        rows = [("A cat.", f"by {name}", f"{mark} 1", name) for name, mark in MARKS.items()]
        csv.writer(file).writerows([("source", "condition", "final_text", "participant"), *rows])
    come = run(reviewers={"steps": [{"review": {"kind": "revision", "outputs": "outputs.csv"}}]})
    author, before, meanwhile = map(come, ["P01", "R01", "R02"])
    hands = {reviewer: reviewer.cards() for reviewer in (before, meanwhile)}
    for reviewer, cards in hands.items():
        for card in cards:
            reviewer.write(0, card["number"], card["texts"][0], f"{card['texts'][0]} revu")
    before.flush()
    author.ask("withdraw")
    meanwhile.flush()

    assert sorted(authors(meanwhile.cards())) == ["P02", "P03", "P04"]
    assert "outputs.csv has texts by P01" in caplog.text
    assert run()("R01").path["participant"] == "R01"  # The table is read again, as it was.
    assert files_with(b"abricot", tmp_path) == ["outputs.csv"]
    with database.reading(tmp_path / "study.sqlite") as db:
        assert designs.latest_version(db) == 1
    kept = [event.text for event in stored_events(tmp_path / "study.sqlite", "R02", "confirm")]
    assert sorted(kept) == ["banane 1 revu", "cerise 1 revu", "datte 1 revu"]
    (found,) = analysis.load(tmp_path).reviews.values()
    assert Counter(found.scores["participant"]) == {"P02": 2, "P03": 2, "P04": 2}


def test_a_withdrawal_reaches_backups_and_correctors(run, tmp_path, caplog):
    come = run(title="Copies")
    author = come("P01").translate()
    come("P02").translate()
    backup(tmp_path)
    (tmp_path / "backups" / "damaged.sqlite").write_text("no store")
    for name, word in {"theirs": "abricot", "earlier": "abricot", "others": "banane"}.items():
        triples = [Triple(f"source {n}", f"chat {n}", f"{word} {n}") for n in range(3)]
        train(triples).save(tmp_path / name)
    os.utime(tmp_path / "earlier" / "counts.safetensors", (0, 0))
    assert len(files_with(b"abricot", tmp_path / "backups")) == 1

    author.ask("withdraw")
    assert files_with(b"abricot", tmp_path) == ["earlier/network.safetensors"]
    assert len(files_with(b"banane", tmp_path / "backups")) == 1
    assert files_with(b"banane", tmp_path / "others") == ["network.safetensors"]
    assert "damaged.sqlite may still hold data of P01" in caplog.text
