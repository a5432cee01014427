from contextlib import ExitStack

import pytest

from tests.browser.house import House, serve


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
