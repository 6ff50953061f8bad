"""Acting as a participant would, in Chromium."""

import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

KEY_CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Shift": 16,
    "Control": 17,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowRight": 39,
    "Delete": 46,
}
MODIFIERS = {"Alt": 1, "Control": 2, "Shift": 8}


def insecure(link):
    """The link as a lab would have it: plain HTTP, and not localhost."""
    return link.replace("127.0.0.1", "lab.test")


class Visitor:
    def __init__(self, page):
        self.page = page
        self.box = page.locator(".box textarea")
        self.errors = []
        self.requests = []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        self.protocol = page.context.new_cdp_session(page)
        self.clock_ms = None

    def allow_routes(self):
        """Call this before a page is opened on which routes will be set or taken away.

        Chromium starts and stops intercepting some time after Playwright says it has, and a
        request made in between slips past or hangs. A route that stays keeps it intercepting.
        """
        self.page.route("**/never-requested", lambda route: route.abort())

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def begin(self, link):
        """From the link to the first segment."""
        self.page.goto(insecure(link))
        self.click("I agree")
        self.start()

    def start(self):
        self.click("Start")
        expect(self.box).to_be_focused()

    def holds(self, text):
        expect(self.box).to_have_value(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        """With a key press for every character, which Playwright does not send for é."""
        for character in text:
            self.key(character)

    def key(self, name, after_ms=None):
        """One real key press. With `after_ms`, it is stamped that long after the one before."""
        *held, key = [name] if len(name) == 1 else name.split("+")
        event = {
            "key": key,
            "modifiers": sum(MODIFIERS[modifier] for modifier in held),
            "windowsVirtualKeyCode": KEY_CODES.get(
                key, ord(key.upper()[0]) if key.isalnum() else 0
            ),
        }
        if not key.isascii():
            event["windowsVirtualKeyCode"] = 0
        if after_ms is not None:
            self.clock_ms = (self.clock_ms or time.time() * 1000) + after_ms
            event["timestamp"] = self.clock_ms / 1000
        text = {"text": key} if len(key) == 1 and "Control" not in held else {}
        kind = "keyDown" if text else "rawKeyDown"
        self.protocol.send("Input.dispatchKeyEvent", event | text | {"type": kind})
        self.protocol.send("Input.dispatchKeyEvent", event | {"type": "keyUp"})

    def select(self, start, end=None):
        """Put the caret or a selection somewhere without a key, as the mouse would."""
        script = "(box, [start, end]) => box.setSelectionRange(start, end)"
        self.box.evaluate(script, [start, start if end is None else end])

    def settle(self):
        """Wait until the engine has answered for the box as it is now."""
        self.box.evaluate("() => document.dispatchEvent(new Event('selectionchange'))")
        expect(self.page.locator(".box[data-awaiting]")).to_have_count(0)

    def ghost(self):
        self.settle()
        return "".join(self.page.locator(".ghost").all_text_contents())

    def confirm(self):
        self.press("Control+Enter")

    def finish(self):
        """Confirm all that is left of the last task, and wait until it is stored."""
        while self.box.count():
            self.confirm()
        self.click("Finish this task")
        self.sees("all your work is saved")


@contextmanager
def chromium(program="chromium"):
    """The system's program of that name, or else Playwright's own Chromium."""
    with sync_playwright() as playwright:
        options = ["--host-resolver-rules=MAP lab.test 127.0.0.1", "--no-proxy-server"]
        with playwright.chromium.launch(
            executable_path=shutil.which(program), args=options
        ) as launched:
            yield launched


@contextmanager
def visiting(browser, **options):
    """A participant with a browser of their own, whose page must raise no error."""
    with browser.new_context(viewport={"width": 1280, "height": 720}, **options) as context:
        visitor = Visitor(context.new_page())
        yield visitor
        assert visitor.errors == []
