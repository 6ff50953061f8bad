"""Using the dashboard as a researcher would, in Chromium."""

from contextlib import contextmanager

import pandas as pd
from playwright.sync_api import expect

from tprlab.dashboards.view import View

LAPTOP = {"width": 1366, "height": 768}

SETTLED = """(view) => {
    const page = document.querySelector("[data-page]");
    const busy = document.querySelector(".waiting, .plot:not([data-drawn]), [aria-busy=true]");
    if (document.querySelector("main > .nothing")) throw new Error(document.body.innerText);
    return page && !busy && page.dataset.view === view;
}"""
CELLS = """(rows) => rows.map((row) => ({
    ...Object.fromEntries([...row.cells].map((cell) => [cell.dataset.column, cell.dataset.value])),
    ...row.dataset,
}))"""


class Reader:
    def __init__(self, page, link):
        self.page, self.link = page, link
        self.errors, self.requests = [], []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, **parts):
        """Go to a view, and wait until all of it is drawn."""
        return self.follow(View(**parts).link())

    def follow(self, address):
        self.go(address)
        self.page.wait_for_function(SETTLED, arg=View.parse(address).link())
        return self

    def go(self, address):
        if self.page.url.startswith(self.link):
            self.page.evaluate("search => dash_clientside.set_props('address', {search})", address)
        else:
            self.page.goto(self.link + address)

    @contextmanager
    def moving(self):
        """Around whatever changes the address."""
        before = self.page.url
        yield
        expect(self.page).not_to_have_url(before)
        self.page.wait_for_function(SETTLED, arg=self.view.link())

    @property
    def view(self):
        return View.parse(self.page.evaluate("location.search"))

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def table(self, name):
        """Its unrounded values, as text."""
        rows = self.page.locator(f"[data-table='{name}'] tbody tr")
        return pd.DataFrame(rows.evaluate_all(CELLS))

    def names(self, kind):
        found = self.page.locator(f"[data-{kind}]")
        return found.evaluate_all("(all, kind) => all.map((each) => each.dataset[kind])", kind)

    def links(self, selector):
        found = self.page.locator(selector)
        return found.evaluate_all("(all) => all.map((link) => link.getAttribute('href'))")

    def download(self, control):
        with self.page.expect_download() as started:
            control.click()
        return started.value

    def click_point(self, figure, trace=0, point=0):
        traces = self.page.locator(f"[data-figure='{figure}'] .scatterlayer .trace")
        dot = traces.nth(trace).locator(".point").nth(point)
        dot.scroll_into_view_if_needed()
        box = dot.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(self.page.locator(".hovertext")).to_be_visible()
        self.page.mouse.down()
        self.page.mouse.up()


@contextmanager
def reading(browser, link, **options):
    """The page must raise no error, and fetch nothing from anywhere else."""
    with browser.new_context(viewport=LAPTOP, **options) as context:
        reader = Reader(context.new_page(), link)
        yield reader
        assert reader.errors == []
        assert [
            url for url in reader.requests if not url.startswith((link, "blob:", "data:"))
        ] == []
