"""Filtering, downloading and replaying, on a study in Arabic whose every event is known."""

import io
import struct

import pandas as pd
import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.dashboards import studies
from tests.dashboards.readers import reading
from tests.dashboards.test_every_page import compare_tables
from tests.studies import tprlab
from tprlab.dashboards.serving import serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return studies.arabic(tmp_path_factory.mktemp("reading"), participants=5).folder


@pytest.fixture(scope="module")
def reader(browser, folder):
    with serving([folder]) as link, reading(browser, link) as someone:
        yield someone


def test_what_was_clicked_runs_again_in_analyze(reader, folder, tmp_path):
    page = reader.open(page="exclusions").page
    with reader.moving():
        page.get_by_label("Leave out a participant").select_option(label="P05")
    with reader.moving():
        page.get_by_label("Segments whose").select_option("keystrokes")
        page.get_by_label("or above").fill("25")
        page.get_by_role("button", name="Leave out").click()
    with reader.moving():
        page.get_by_label("Kdur counts gaps up to").fill("200")
        page.get_by_role("button", name="Use on every page").click()
    with reader.moving():
        page.locator("#document").click()
        page.get_by_role("listbox").get_by_role("option", name="cats").click()
        page.keyboard.press("Escape")
    reader.sees("Left out: participant is P05")
    reader.download(page.get_by_role("link", name="Save these")).save_as(tmp_path / "saved.yaml")
    done = tprlab(
        "analyze", folder, "--settings", tmp_path / "saved.yaml", "--out", tmp_path / "out"
    )
    assert done.returncode == 0, done.stderr

    compared, chosen = set(), reader.view
    for name, show in (
        ("exclusions", ""),
        ("questionnaires", ""),
        ("models", ""),
        ("time", "kdur_ms"),
    ):
        compared |= compare_tables(
            reader.follow(chosen.link(page=name, show=show)), tmp_path / "out"
        )
    assert compared >= {"exclusions", "answer_counts", "effects", "by_condition"}
    shown = reader.table("kdur_ms-by-participant").set_index("participant")
    assert shown.loc["P05", "pooled"] == ""
    # P01 post-edited "cats" at 110 ms a key. Each key follows an edit, so each gap counts.
    keys = sum(len(reference) - 4 for _, reference, _ in studies.ARABIC)
    assert float(shown.loc["P01", "pooled"]) == pytest.approx(110 * keys / 3)
    reader.sees("gaps of 200 ms or less")

    page.reload()
    reader.sees("Left out: keystrokes is above 25")


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("?pause_ms=soon", 'must be a number, not "soon"'),
        ("?pause_ms=-1", "must be a number above 0"),
        ("?exclude=%7B", "cannot be used"),
        ('?exclude={"column":"speed","above":1}', 'names no column "speed"'),
    ],
)
def test_a_mistake_in_the_address_is_named_and_can_be_taken_off(reader, address, message):
    reader.go(address)
    reader.sees(message)
    reader.page.get_by_role("link", name="Take off the rules").click()
    reader.sees("segments counted")


def test_a_figure_downloads_as_svg_png_and_data(reader):
    reader.open(page="time", show="tdur_ms", condition=("pe",))
    figure = reader.page.locator("[data-figure=tdur_ms-by-participant]")
    svg, png, data = (
        reader.download(figure.get_by_text(kind, exact=True)) for kind in ("SVG", "PNG", "Data")
    )
    assert svg.suggested_filename == "tdur_ms-by-participant.svg"
    assert "P03" in "".join(etree.parse(svg.path()).getroot().itertext())
    assert struct.unpack(">I", png.path().read_bytes()[20:24]) == (3 * 320,)
    table = pd.read_csv(io.BytesIO(data.path().read_bytes()))
    assert table["pooled"].tolist() == pytest.approx(
        reader.table("tdur_ms-by-participant")["pooled"].astype(float).tolist()
    )
    assert set(table["condition"]) == {"pe"}


def test_the_filters_follow_the_address_and_back(reader):
    page = reader.open(page="time", condition=("pe",)).page
    expect(page.locator("#condition")).to_contain_text("pe")
    page.locator("#participant").click()
    for name in ("P01", "P03"):
        with reader.moving():
            page.get_by_role("listbox").get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    assert reader.view.filters == {"condition": ("pe",), "participant": ("P01", "P03")}
    with reader.moving():
        page.go_back()
    expect(page.locator("#participant")).not_to_contain_text("P03")
    assert reader.table("fdur_per_source_word_ms-by-participant")["participant"].tolist() == ["P01"]


def test_a_filter_changes_no_colour(reader):
    def colour(**filters):
        reader.open(page="time", **filters)
        return reader.page.locator("[data-condition=pe] i").first.get_attribute("style")

    assert colour() == colour(condition=("pe",)) == "background: rgb(230, 159, 0);"


def test_a_click_on_a_point_leads_to_its_replay(reader):
    reader.open(page="time", show="tdur_ms")
    with reader.moving():
        reader.click_point("tdur_ms-by-participant", trace=1, point=2)
    reader.sees("Among the 3 segments behind that point")
    assert reader.page.get_by_label("Session").locator("option").all_text_contents() == [
        "P03 · pe · dogs"
    ]


def test_a_replay_steps_scrubs_and_plays(reader):
    _, reference, mt = studies.ARABIC[1]
    page = reader.open(page="replay", show="session=P01_T01&segment=2").page
    box = page.locator(".box")
    expect(box).to_have_text(mt)
    assert box.get_attribute("dir") == "rtl"
    page.get_by_role("button", name="Step on").click()
    expect(box).to_have_text(mt[:4])
    page.keyboard.press("ArrowRight")
    expect(box).to_have_text(reference[:5])
    # At 110 ms a key: a deletion after 990 ms, 22 characters, and 1,320 ms before confirming.
    expect(page.locator("time")).to_have_text("1.1 s of 4.7 s")
    page.get_by_label("Time", exact=True).fill("4000")
    expect(page.locator("output")).to_have_text("Pause of 1.3 s")
    reader.click_point("progression", trace=1)
    expect(box).to_have_text(mt[:4])
    page.get_by_label("Speed").select_option("10")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("output")).to_have_text("The segment ends")
    expect(box).to_have_text(reference)


def test_versions_have_their_edits_marked(reader):
    reader.open(page="quality", show="versions")
    version = reader.page.locator("[data-table=versions] [data-session=P01_T01] .marked")
    assert version.locator(".removed").all_text_contents() == ["القط", "مريض"]
    assert version.locator(".added").all_text_contents() == ["القطة", "مريضة"]


def test_a_participants_markup_stays_text(reader):
    reader.open(page="questionnaires").sees(f"جيد {studies.MARKUP}")
    assert reader.page.locator("main img, main b").count() == 0
