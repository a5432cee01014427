import pytest

from tests.web.board.alone import Alone


@pytest.fixture
def alone(visitors):
    """A phone that shows one board. Its page's errors fail the test, as any player's do."""
    return Alone(visitors.player().page)
