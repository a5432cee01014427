import pytest

from tests.server.clients import Client
from tests.server.running import Server

UNHURRIED = {"commands_per_minute": 10**7, "patience_seconds": 3600}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For tests that leave the server running. Each opens tables of its own."""
    with Server(tmp_path_factory.mktemp("server"), limits=UNHURRIED) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path, limits=UNHURRIED) as running:
        yield running


@pytest.fixture(autouse=True)
def close_sockets():
    yield
    Client.close_all()
