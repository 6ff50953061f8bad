"""The participant's pages in Chromium, at a usual size and at ten times that.

    python -m benchmarks.pages

A time runs from the link, click or key until what it leads to has been drawn.
"""

import argparse
import statistics
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from playwright.sync_api import Page

from benchmarks.inputs import SCALES, news, write_table
from tests.browsing import chromium, insecure, visiting
from tests.studies import ServeCommand, write_study

SEGMENTS, QUESTIONS = 50, 20
_TIMER = """
let began = 0;
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, (event) => (began = event.timeStamp), true);
}
window.watch = async (selector, since = performance.now()) => {
  do await new Promise(requestAnimationFrame);
  while (began < since || !document.querySelector(selector));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
};
window.loaded = watch(".sheet button, .box textarea", 0);
"""


def write_task(folder: Path, scale: int) -> None:
    question = {"text": "This was easy.", "type": "likert", "options": [*"12345"]}
    items = [question | {"id": f"q{n}", "required": False} for n in range(QUESTIONS * scale)]
    settings = {"forms": {"long": {"items": items}}, "steps": [{"form": "long"}, "tasks"]}
    write_study(folder, {"news": news(SEGMENTS * scale)}, target="es", **settings)


def write_review(folder: Path, scale: int) -> None:
    step = {"kind": "rating", "outputs": "news.csv", "systems": ["first", "second"]}
    protocol = {"title": "A review", "source": "en", "target": "es", "steps": [{"review": step}]}
    (folder / "protocol.yaml").write_text(yaml.safe_dump(protocol | {"participants": 2}))
    write_table(folder / "news.csv", "source first second", news(SEGMENTS * scale))


def after(page: Page, selector: str, *, click: str = "", key: str = "") -> float:
    page.evaluate("(selector) => { window.drawn = watch(selector); }", selector)
    if click:
        page.get_by_role("button", name=click).click()
    else:
        page.keyboard.press(key)
    return page.evaluate("drawn")


def translate(page: Page) -> Iterator[tuple[str, float]]:
    yield "Consent, first load", page.evaluate("loaded")
    yield f"A questionnaire of **{QUESTIONS}** items", after(page, "fieldset", click="I agree")
    after(page, ".sheet button", click="Continue")
    yield f"A document of **{SEGMENTS}** segments", after(page, ".box", click="Start")
    yield "A key", statistics.median(after(page, ".box", key=key) for key in "abcdefghijk")
    confirmed = [after(page, f".open:nth-child({n})", key="Control+Enter") for n in range(2, 13)]
    yield "From one segment to the next", statistics.median(confirmed)
    page.reload()
    yield "Reloading the editor", page.evaluate("loaded")


def review(page: Page) -> Iterator[tuple[str, float]]:
    yield f"A review of **{2 * SEGMENTS}** texts", after(page, ".sheet .hints", click="I agree")
    yield "Its first text", after(page, ".review fieldset", click="Start")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    times: dict[str, list[float]] = {}
    with chromium() as browser:
        for scale in SCALES:
            for write, walk in ((write_task, translate), (write_review, review)):
                with TemporaryDirectory() as folder, ExitStack() as stack:
                    write(Path(folder), scale)
                    stack.callback((server := ServeCommand(Path(folder))).stop)
                    page = stack.enter_context(visiting(browser)).page
                    page.add_init_script(_TIMER)
                    page.goto(insecure(next(iter(server.links.values()))))
                    for name, ms in walk(page):
                        times.setdefault(name, []).append(ms)
    print("| Page | Usual, ms | Ten times the bold numbers, ms |\n|---|---|---|")
    for name, own in times.items():
        print(f"| {name} | {' | '.join(f'{ms:,.0f}' for ms in own)} |")


if __name__ == "__main__":
    main()
