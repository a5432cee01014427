import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.house import House, find_chromium, launch, serve


# Not for the whole session: while Playwright runs, its event loop keeps asyncio tests from theirs.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("browser")) as server:
        yield server


@pytest.fixture
def house(browser, shared_server):
    """Hands out players. The test fails if any of their pages logs an error."""
    house = House(browser, shared_server)
    yield house
    assert not house.close()


@pytest.fixture
def house_with(browser, tmp_path):
    """Like `house`, on a server of the test's own, which takes `Server`'s keywords."""

    def check(house):
        assert not house.close()

    def build(**flags):
        house = House(browser, stack.enter_context(serve(tmp_path, **flags)))
        stack.callback(check, house)
        return house

    with ExitStack() as stack:
        yield build
