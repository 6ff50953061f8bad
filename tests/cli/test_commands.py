import csv
import io
import os

import pytest

from tests.studies import ServeCommand, tprlab, write_study
from tests.study.server.test_server import start


@pytest.fixture
def demo(tmp_path):
    assert tprlab("new", tmp_path / "demo").returncode == 0
    return tmp_path / "demo"


def test_check_shows_balance_length_and_licence(demo):
    printed = tprlab("check", demo).stdout
    for words in ("complete with 4 participants", "about 6 minutes", "Apache-2.0", "no warnings"):
        assert words in printed
    assert "6 would even that out" in tprlab("check", demo, "--participants", 5).stdout


def test_the_demos_plan_is_a_crossover(demo):
    printed = tprlab("plan", demo, "--participants", 4, "--csv").stdout
    header, *rows = csv.reader(io.StringIO(printed))
    assert header == ["participant", "position", "document", "condition"]
    assert sorted(tuple(row[1:]) for row in rows) == [
        (position, document, condition)
        for position in "12"
        for document in ("ferry", "library")
        for condition in ("ITP", "PE")
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["new", "demo"], "is not empty"),
        (["new", "other", "--from", "nothing"], "blind-review, demo"),
        (["new", "demo/consent.md/inside"], "consent.md"),
        (["check", "nowhere"], "tprlab new nowhere"),
        (["analyze", "demo", "--out", "out"], "rehearse"),
        (["dashboard", "nowhere"], "nowhere"),
        (["backup", "demo"], "Nothing has been recorded"),
        (["withdraw", "demo", "P01", "--yes"], "Nothing has been recorded"),
        (["wording", "xx"], '"de", "en", "es", "fr"'),
    ],
)
def test_a_mistake_gets_one_plain_message(demo, arguments, words):
    before = sorted(demo.parent.rglob("*"))
    done = tprlab(*arguments, cwd=demo.parent)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert sorted(demo.parent.rglob("*")) == before


def test_a_model_that_cannot_be_downloaded_says_how_to_use_a_folder(demo, tmp_path):
    empty = {"HF_HUB_OFFLINE": "1", "HF_HOME": f"{tmp_path}/hub", "TPRLAB_CACHE": f"{tmp_path}/own"}
    done = tprlab("serve", demo, "--port", 0, env=os.environ | empty)
    assert done.returncode == 1
    assert "google-t5/t5-small" in done.stderr
    assert "folder" in done.stderr
    assert not (demo / "study.sqlite").exists()


def test_a_running_study_can_be_looked_after(tmp_path):
    server = ServeCommand(write_study(tmp_path), "--participants", "2")
    address = f"http://127.0.0.1:{server.port}"
    start(server.links["P01"], recruitment_id="5f0a\x1b[2J")
    successor = tprlab("drop", tmp_path, "P01").stdout.split()[-1]
    assert start(successor)["participant"] == "P03"
    assert tprlab("withdraw", tmp_path, "P02", input="n\n").returncode == 1

    listed = tprlab("participants", tmp_path).stdout
    assert [line.split()[:3] for line in listed.splitlines()[1:]] == [
        ["P01", "1", "dropped"],
        ["P02", "1", "invited"],
        ["P03", "1", "started"],
    ]
    assert listed.count(address) == 3
    assert "5f0a" not in listed
    assert r"5f0a\x1b[2J" in tprlab("participants", tmp_path, "--recruitment-ids").stdout

    server.stop()
    server.start()
    assert list(server.links) == ["P02", "P03"]
    assert server.links["P03"] == successor
    server.stop()
