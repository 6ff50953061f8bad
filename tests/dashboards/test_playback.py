"""The replay in the browser shows what the participant saw."""

import pandas as pd
from playwright.sync_api import expect

from tests.analysis.stores import Page, Study, task
from tests.dashboards.readers import reading
from tprlab.dashboards.serving import serving

EVERY_STEP = """async () => {
    const on = [...document.querySelectorAll(".controls button")].at(-1);
    const seen = [];
    for (;;) {
        const parts = [...document.querySelector(".box").children];
        const marks = { caret: ["|", ""], ghost: ["<", ">"], "text selected": ["[", "]"] };
        const written = (part) => (marks[part.className] ?? ["", ""]).join(part.textContent);
        seen.push(parts.map(written).join(""));
        if (/^Visit 2 .* ends/.test(document.querySelector("output").textContent)) return seen;
        on.click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""


def test_suggestions_carets_and_two_visits(browser, tmp_path):
    page = Page().begin(0).open(1).type("😀L").suggest("e chat", after=20)
    page.key("acceptance", 1500).edit("accept", "e chat").leave(100)
    page.open(2).confirm(9000).open(1, "😀Le chat").event("caret", 100, offset=1, end=3)
    page.edit("type", "Un", remove=2, at=1, after=100).confirm(80)
    Study(tmp_path).add("P01", [task("itp", 1, 2)], page)
    with serving([tmp_path]) as link, reading(browser, link) as reader:
        reader.page.goto(f"{link}?page=replay")
        expect(reader.page.locator("time")).to_have_text("0.0 s of 2.1 s")
        assert reader.page.evaluate(EVERY_STEP) == [
            *("|", "😀|", "😀L|", "😀L|<e chat>", "😀Le chat|", "😀Le chat|"),
            *("|😀Le chat", "😀[Le]| chat", "😀Un| chat", "😀Un| chat"),
        ]
        data = reader.download(reader.page.get_by_role("link", name="Data", exact=True))
        events = pd.read_csv(data.path())
    assert events[["kind", "start_ms", "end_ms"]].to_numpy().tolist() == [
        ["insertion", 100, 100],
        ["insertion", 200, 200],
        ["pause", 200, 1720],
        ["acceptance", 1720, 1720],
        ["insertion", 2020, 2020],
    ]


GAZE = """<LogFile><Project><Interface><Standard><Settings>
<SourceTextUTF8>The cat sleeps.</SourceTextUTF8><TargetTextUTF8 />
</Settings></Standard></Interface></Project><Events>
<System Time="0" Value="START" />
<Fix Time="100" Win="1" Dur="300" X="9" Y="9" Cursor="5" />
<Fix Time="500" Win="1" Dur="200" X="9" Y="9" Cursor="10" />
<Key Time="2000" Cursor="0" Type="insert" Value="L" />
<Key Time="2200" Cursor="1" Type="insert" Value="e" />
<Fix Time="2300" Win="2" Dur="200" X="9" Y="9" Cursor="1" />
<Key Time="3000" Cursor="2" Type="insert" Value="." />
<System Time="4000" Value="STOP" />
</Events><FinalTextUTF8>Le.</FinalTextUTF8></LogFile>"""


def test_gaze_shows_on_the_word_and_in_the_graph(browser, tmp_path):
    (tmp_path / "P01_T01.xml").write_text(GAZE, encoding="utf-8")
    with serving([tmp_path]) as link, reading(browser, link) as reader:
        page = reader.open(page="replay").page
        for ms, pane, word in (
            (200, "source", "cat"),
            (600, "source", "sleeps"),
            (2400, "box", "Le"),
        ):
            page.get_by_label("Time", exact=True).fill(str(ms))
            expect(page.locator(f".{pane} .gaze").first).to_be_visible()
            assert "".join(page.locator(".gaze").all_text_contents()) == word
        legend = page.locator(".legendtext").all_text_contents()
    assert legend == ["Pause", "Fixation on the source", "Fixation on the target", "Insertion"]
