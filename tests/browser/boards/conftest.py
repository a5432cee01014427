import pytest

from tests.browser.boards.alone import Alone


@pytest.fixture
def alone(house):
    """A phone that shows one board. Its page's errors fail the test, as any player's do."""
    return Alone(house.player().page)
