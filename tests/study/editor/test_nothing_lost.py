"""Reloads, closed tabs, lost connections and dead servers, on a plain-HTTP origin."""

import resource
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.mishaps import survive
from tests.browsing import Visitor, insecure, visiting
from tests.studies import (
    CATS,
    ServeCommand,
    assert_whole,
    eventually,
    served,
    stored_events,
    write_study,
)
from tests.study.editor.keyboards import measured


@pytest.fixture
def study(tmp_path):
    with served(write_study(tmp_path, conditions=["scratch"], participants=2)) as running:
        yield running


def typed(path, participant="P01"):
    keys = stored_events(path, participant, "key")
    return "".join(event.text for event in keys if event.origin == "text")


def finish(visitor, study):
    visitor.confirm()
    visitor.type("!")
    visitor.finish()
    assert_whole(stored_events(study.path))
    return measured(study.folder).iloc[0]


def test_kills_reloads_and_spells_offline_lose_and_double_nothing(browser, tmp_path):
    """`benchmarks/mishaps.py` is the long form of this."""
    outcome = survive(browser, tmp_path, each=3, seed=1)
    assert outcome.mishaps == {"kill": 3, "reload": 3, "offline": 3}
    assert outcome.recorded > 200
    assert (outcome.lost, outcome.doubled) == (0, 0)


def test_a_reload_resumes_with_the_same_segment_text_and_caret(visitor, study):
    visitor.begin(study.links["P01"])
    assert not visitor.page.evaluate("isSecureContext")
    visitor.type("Le chat")
    visitor.confirm()
    visitor.type("Le ch😀 dort")
    visitor.select(7)
    visitor.press("Backspace")
    visitor.page.reload()
    visitor.holds("Le ch dort")
    visitor.sees("Le chat")
    visitor.type("ien")
    visitor.holds("Le chien dort")
    visitor.finish()
    assert_whole(stored_events(study.path))
    assert measured(study.folder)[["visits", "flags"]].values.tolist() == [
        [1, ""],
        [2, ""],
    ]


def test_a_tab_closed_while_offline_is_sent_by_the_next_one(visitor, study):
    visitor.begin(study.links["P01"])
    visitor.page.context.set_offline(True)
    visitor.type("Le chat")
    visitor.sees("There is no connection")
    visitor.page.close()
    visitor.page.context.set_offline(False)
    assert typed(study.path) == ""

    again = Visitor(visitor.page.context.new_page())
    again.page.goto(insecure(study.links["P01"]))
    again.holds("Le chat")
    assert finish(again, study)["flags"] == ""
    assert typed(study.path) == "Le chat!"


def test_a_crashed_page_leaves_its_events_in_indexeddb(visitor, study):
    visitor.allow_routes()
    visitor.begin(study.links["P01"])
    visitor.page.route("**/events", lambda route: route.abort())
    visitor.type("Le chat")
    visitor.sees("There is no connection")
    with visitor.page.expect_event("crash"), pytest.raises(Exception, match=r"ABORTED|crash"):
        visitor.page.goto("chrome://crash")

    again = Visitor(visitor.page.context.new_page())
    again.page.goto(insecure(study.links["P01"]))
    again.holds("Le chat")
    assert finish(again, study)["keystrokes"] == 7


def test_the_next_person_at_a_computer_delivers_what_the_last_one_left(visitor, study):
    visitor.begin(study.links["P01"])
    visitor.page.context.set_offline(True)
    visitor.type("Le chat")
    visitor.page.goto("about:blank")
    visitor.page.context.set_offline(False)
    visitor.begin(study.links["P02"])
    visitor.holds("")
    eventually(lambda: typed(study.path) == "Le chat")


def test_a_lost_acknowledgement_doubles_nothing(visitor, study):
    def store_but_never_answer(route):
        route.fetch(url=route.request.url.replace("lab.test", "127.0.0.1"))
        route.abort()

    visitor.allow_routes()
    visitor.begin(study.links["P01"])
    visitor.page.route("**/events", store_but_never_answer, times=2)
    visitor.type("Le chat")
    finish(visitor, study)
    assert typed(study.path) == "Le chat!"


def test_a_second_tab_takes_over(visitor, study):
    visitor.begin(study.links["P01"])
    visitor.type("Le ch")
    second = Visitor(visitor.page.context.new_page())
    second.page.goto(insecure(study.links["P01"]))
    second.holds("Le ch")
    visitor.sees("continued in another tab")
    second.type("at")
    visitor.click("Continue here instead")
    visitor.holds("Le chat")
    second.sees("continued in another tab")
    assert finish(visitor, study)[["keystrokes", "flags"]].tolist() == [7, ""]


def test_a_second_device_takes_over(browser, visitor, study):
    visitor.begin(study.links["P01"])
    visitor.type("Le ch")
    eventually(lambda: typed(study.path) == "Le ch")
    with visiting(browser) as other:
        other.page.goto(insecure(study.links["P01"]))
        other.holds("Le ch")
        other.type("at")
        visitor.sees("continued in another tab or on another device")
        assert finish(other, study)[["final_text", "flags"]].tolist() == ["Le chat", ""]


def test_a_device_left_behind_adds_no_time_when_it_wakes(browser, visitor, study):
    visitor.begin(study.links["P01"])
    visitor.type("Le ch")
    eventually(lambda: typed(study.path) == "Le ch")
    visitor.page.context.set_offline(True)
    with visiting(browser) as other:
        other.page.goto(insecure(study.links["P01"]))
        other.holds("Le ch")
        before = finish(other, study)
    sleep(visitor, hours=1)
    visitor.box.blur()
    visitor.page.wait_for_timeout(50)
    visitor.page.context.set_offline(False)
    eventually(lambda: stored_events(study.path, kind="notice"))
    assert measured(study.folder).iloc[0]["tdur_ms"] == before["tdur_ms"]


def sleep(visitor, hours):
    """What a page sees of a closed lid: the wall clock has moved on, and the steady one has not."""
    visitor.page.evaluate(
        "ms => { const now = Date.now; Date.now = () => now() + ms; }", hours * 3_600_000
    )


def test_a_sleeping_laptop_is_a_long_gap(visitor, study):
    visitor.begin(study.links["P01"])
    visitor.type("Le ch")
    sleep(visitor, hours=1)
    visitor.type("at")
    row = finish(visitor, study)
    assert 3_600_000 < row["tdur_ms"] < 3_630_000
    assert row["fdur_ms"] < 30_000


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_is_reported_to_both_and_loses_nothing(visitor, tmp_path):
    server = ServeCommand(write_study(tmp_path, {"cats": CATS[:1]}, conditions=["scratch"]))
    visitor.begin(server.links["P01"])
    eventually(lambda: stored_events(server.path, kind="open"))
    limit = server.process.pid, resource.RLIMIT_FSIZE
    resource.prlimit(*limit, (1, resource.RLIM_INFINITY))
    visitor.type("Le chat")
    visitor.sees("its disk may be full")
    visitor.confirm()
    visitor.click("Finish this task")
    visitor.sees("Please keep this page open")
    assert typed(server.path) == ""

    resource.prlimit(*limit, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    visitor.sees("all your work is saved")
    expect(visitor.page.locator("#trouble")).to_be_empty()
    assert "NOTHING IS BEING STORED" in server.stop()
    assert_whole(stored_events(server.path))
    assert typed(server.path) == "Le chat"


def test_an_answer_that_is_slow_to_arrive_is_waited_for(visitor, study):
    """A sitting with pictures is megabytes long, and would be asked for again for ever."""
    visitor.page.goto(insecure(study.links["P01"]))
    visitor.sees("I agree")
    slow = {"offline": False, "latency": 0, "downloadThroughput": 8_000, "uploadThroughput": -1}
    visitor.protocol.send("Network.enable")
    visitor.protocol.send("Network.emulateNetworkConditions", slow)
    # Its 12 kB take longer than the second that it is given.
    script = """async () => {
        const { ask, token } = await import("../editor/server.js");
        return ask("hello", {}, token, 1000);
    }"""
    assert visitor.page.evaluate(script)["title"] == "A test"
