"""The same few actions in Chromium and in Firefox, which Playwright cannot drive."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsing import insecure
from tprlab import analysis


class ChromiumKeyboard:
    def __init__(self, visitor):
        self.visitor = visitor
        self.begin, self.press, self.type = visitor.begin, visitor.press, visitor.type
        self.select, self.value = visitor.select, visitor.box.input_value
        self.click = visitor.page.click

    def leave(self):
        self.visitor.page.goto("about:blank")

    def compose(self, states, committed):
        """As an IME does it: every key goes to the IME, which then updates the text."""
        send = self.visitor.protocol.send
        key = {"key": "Process", "code": "KeyA", "windowsVirtualKeyCode": 229}
        for number, state in enumerate([*states, committed]):
            send("Input.dispatchKeyEvent", key | {"type": "rawKeyDown"})
            if number < len(states) or not committed:
                caret = {"selectionStart": len(state), "selectionEnd": len(state)}
                send("Input.imeSetComposition", {"text": state} | caret)
            else:
                send("Input.insertText", {"text": committed})
            send("Input.dispatchKeyEvent", key | {"type": "keyUp"})


class FirefoxKeyboard:
    def __init__(self, driver):
        self.driver = driver

    def begin(self, link):
        self.driver.get(insecure(link))
        for label in ("I agree to take part", "Start"):
            self._find(By.XPATH, f"//button[text()='{label}']").click()
        self._find(By.CSS_SELECTOR, ".box textarea:focus")

    def leave(self):
        self.driver.get("about:blank")

    def click(self, selector):
        self._find(By.CSS_SELECTOR, selector).click()

    def press(self, *names):
        actions = ActionChains(self.driver, duration=0)
        for name in names:
            keys = [_key(part) for part in name.split("+")]
            for key in keys:
                actions.key_down(key)
            for key in reversed(keys):
                actions.key_up(key)
        actions.perform()

    def type(self, text):
        self.press(*text)

    def select(self, start, end):
        self.driver.execute_script(
            "document.activeElement.setSelectionRange(...arguments)", start, end
        )

    def value(self):
        return self.driver.execute_script("return document.activeElement.value")

    def _find(self, by, what):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda page: page.find_element(by, what))


def _key(name):
    return name if len(name) == 1 else getattr(Keys, name.upper().replace("ARROW", "ARROW_"))


@contextmanager
def firefox_keyboard():
    """The Firefox and geckodriver on the path; Selenium fetches what is not there."""
    os.environ["SE_AVOID_STATS"] = "true"
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    options.set_preference("network.dns.localDomains", "lab.test")
    options.set_preference("dom.security.https_first", False)
    service = webdriver.FirefoxService(executable_path=shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield FirefoxKeyboard(driver)


def measured(path):
    """The table of segments. Whether a test's typing counts as too fast is up to the machine."""
    return analysis.load(path, settings=analysis.Settings(reading_ms_per_word=1e-6)).segments
