"""The installed command serves a working page. scripts/test-install asks that of each install."""

import os
import subprocess
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

import kartentisch as kt
from tests.server.running import free_port, until

COMMAND = os.environ.get("COMMAND_UNDER_TEST") or Path(sysconfig.get_path("scripts"), "kartentisch")


@pytest.mark.skipif("EXPECT_COMPILED" not in os.environ, reason="for scripts/test-install")
def test_the_build_is_the_expected_one():
    assert (os.environ["EXPECT_COMPILED"] == "yes") == kt.COMPILED
    assert "site-packages" in kt.__file__
    assert Path(kt.__file__).with_name("py.typed").exists()


@pytest.fixture
def server(tmp_path):
    port, log = free_port(), tmp_path / "log"
    settings = {"PORT": port, "NO_BROWSER": 1, "DATABASE": tmp_path / "tables.sqlite3"}
    environment = os.environ | {f"KARTENTISCH_{key}": str(value) for key, value in settings.items()}
    with (
        log.open("wb") as output,
        subprocess.Popen(COMMAND, cwd=tmp_path, env=environment, stdout=output) as process,
    ):
        try:
            until(lambda: f"http://127.0.0.1:{port}/".encode() in log.read_bytes(), "the link")
            yield SimpleNamespace(port=port, flags={})
        finally:
            process.terminate()


def test_the_bare_command_serves_a_page_on_which_every_game_can_be_played(browser, server):
    from tests.web.player import play  # not at the top: an install has no Playwright
    from tests.web.visitors import Visitors

    visitors = Visitors(browser, server)
    for name in kt.GAMES:
        mia = visitors.player(language="de").open_table(name, bots=1)
        mia.deal()
        play(mia, until="move").act("move")
        events = [event for state in mia.states for event in state["events"]]
        assert any(event["kind"] == "move" and event["seat"] == 0 for event in events)
    assert not visitors.close()


@pytest.mark.skipif("GAME_UNDER_TEST" not in os.environ, reason="for scripts/test-install")
def test_a_game_from_a_package_is_played_to_its_end_with_a_bot(browser, server):
    from tests.web.player import finish
    from tests.web.visitors import Visitors

    visitors = Visitors(browser, server)
    mia = visitors.player(language="de").open_table(os.environ["GAME_UNDER_TEST"], bots=1)
    mia.pick = lambda moves: moves[0]
    mia.deal()
    finish(mia)
    assert mia.game["result"]["winners"]
    assert not visitors.close()
