from contextlib import ExitStack

import pytest

from tests.web.visitors import Visitors, serve


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("browser")) as server:
        yield server


@pytest.fixture
def visitors(browser, shared_server):
    """Hands out players. The test fails if any of their pages logs an error."""
    visitors = Visitors(browser, shared_server)
    yield visitors
    assert not visitors.close()


@pytest.fixture
def visitors_with(browser, tmp_path):
    """Like `visitors`, on a server of the test's own, which takes `Server`'s keywords."""

    def check(visitors):
        assert not visitors.close()

    def build(**flags):
        visitors = Visitors(browser, stack.enter_context(serve(tmp_path, **flags)))
        stack.callback(check, visitors)
        return visitors

    with ExitStack() as stack:
        yield build
