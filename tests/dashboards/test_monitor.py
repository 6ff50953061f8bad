"""Watching and managing a study, and keeping others out."""

import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.analysis.stores import Page, Study, task
from tests.dashboards import studies
from tests.dashboards.readers import reading
from tests.studies import served, stored_events, write_study
from tprlab.dashboards import cache
from tprlab.dashboards.serving import serving


def standings(path):
    with closing(sqlite3.connect(path)) as db:
        return dict(db.execute("SELECT id, standing FROM participants"))


def test_a_running_study_is_watched_and_managed(browser, visitor, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LEAST_BYTES", 0)
    with (
        served(write_study(tmp_path), invitations=2) as study,
        serving([tmp_path]) as link,
        reading(browser, link, permissions=["clipboard-read"]) as reader,
    ):
        page = reader.open(page="monitor").page
        first, second = (page.locator(f"[data-participant={name}]") for name in ("P01", "P02"))
        first.get_by_role("button", name="Copy link").click()
        reader.sees("The link is copied.")
        assert page.evaluate("navigator.clipboard.readText()") == study.links["P01"]
        page.get_by_role("button", name="Close").click()

        visitor.begin(study.links["P01"])
        expect(first).to_contain_text("cats in PE")
        expect(first).to_contain_text("just now")
        visitor.type("Zut ")
        visitor.finish()
        expect(first).to_have_attribute("data-status", "finished")
        expect(page.locator("[data-table=balance-document] tbody")).to_have_text("cats1 of 2")

        second.get_by_role("button", name="Free slot").click()
        page.get_by_role("dialog").get_by_role("button", name="Free slot").click()
        reader.sees("P03 takes it over")
        page.get_by_role("button", name="Close").click()
        expect(page.locator("[data-participant=P03]")).to_have_attribute("data-status", "invited")

        first.get_by_role("button", name="Withdraw").click()
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert stored_events(study.path, "P01")
        assert list(tmp_path.glob("cache/*.zip"))

        first.get_by_role("button", name="Withdraw").click()
        page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
        reader.sees("P01 is erased")
        assert stored_events(study.path) == []
        reader.open(page="segments").sees("No segment has been translated yet")
    assert standings(study.path) == {"P01": "withdrawn", "P02": "dropped", "P03": "active"}


def test_the_monitor_gives_the_latency_of_suggestions(browser, tmp_path):
    page = Page().begin(0).open(1)
    for ms in range(1, 21):
        page.type("a").suggest("b", after=10 * ms)
    Study(tmp_path).add("P01", [task("itp", 1, 1)], page)
    with serving([tmp_path]) as link, reading(browser, link) as reader:
        reader.page.goto(f"{link}?page=monitor")
        reader.sees("Suggestion latency")
        row = reader.table("latency").iloc[0]
    assert row[["waits", "median_ms", "p95_ms", "longest_ms"]].tolist() == [
        "20",
        "100",
        "190",
        "200",
    ]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    study, rehearsed = studies.arabic(folder, participants=1), studies.sample(folder)
    with serving([study.folder, rehearsed]) as link, httpx.Client(trust_env=False) as client:
        yield client, link
    assert standings(study.path) == {"P01": "active"}
    assert set(standings(rehearsed / "rehearsal.sqlite").values()) == {"active"}


WITHDRAWAL = {"action": "withdraw", "data": "real:arabic", "participant": "P01"}


@pytest.mark.parametrize("path", ["", "_dash-layout", "figure.csv", "assets/main.js", "manage"])
def test_nothing_answers_without_the_secret(guarded, path):
    client, link = guarded
    for start in (link.rsplit("/", 2)[0] + "/", link[:-2] + "/"):
        for response in (client.get(start + path), client.post(start + path, json=WITHDRAWAL)):
            assert (response.status_code, response.text[:18]) == (404, "Use the whole link")


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({"data": WITHDRAWAL}, 403),
        ({"json": WITHDRAWAL, "headers": {"Content-Type": "text/plain"}}, 403),
        ({"json": WITHDRAWAL, "headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ({"json": WITHDRAWAL | {"data": "simulated:demo"}}, 400),
        ({"json": WITHDRAWAL | {"participant": "P09"}}, 400),
        ({"json": WITHDRAWAL | {"action": "erase"}}, 400),
        ({"json": []}, 400),
    ],
)
def test_only_the_monitors_own_requests_change_a_study(guarded, sent, status):
    client, link = guarded
    assert client.post(link + "manage", **sent).status_code == status


def test_no_other_site_is_given_leave(guarded):
    client, link = guarded
    asking = {"Origin": "http://other.test", "Access-Control-Request-Method": "POST"}
    answer = client.options(link + "manage", headers=asking)
    assert not [name for name in answer.headers if name.startswith("access-control")]
    assert "frame-ancestors 'none'" in client.get(link).headers["Content-Security-Policy"]
