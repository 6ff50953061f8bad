import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.browsing import visiting

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Public corpora and logs, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # A name that is not localhost makes a plain-HTTP origin insecure, as a lab's is.
            args=["--host-resolver-rules=MAP lab.test 127.0.0.1", "--no-proxy-server"],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser):
    with visiting(browser) as someone:
        yield someone
