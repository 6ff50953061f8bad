import pytest
from hypothesis import settings

from tests.browsing import chromium, visiting
from tests.places import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def browser():
    # The full browser spends more on each test's new window than the test does on its pages.
    with chromium("chromium-headless-shell") as launched:
        yield launched


@pytest.fixture
def visitor(browser):
    with visiting(browser) as someone:
        yield someone
