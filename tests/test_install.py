"""The installed command serves a table. scripts/test-install runs this outside the checkout."""

import os
import subprocess
import sysconfig
from pathlib import Path

import httpx
import pytest

import kartentisch as kt
from tests.server.running import free_port, until

STATIC = Path(__file__).parents[1] / "src/kartentisch/server/static"


@pytest.mark.skipif("EXPECT_COMPILED" not in os.environ, reason="for scripts/test-install")
def test_the_build_is_the_expected_one():
    assert (os.environ["EXPECT_COMPILED"] == "yes") == kt.COMPILED
    assert "site-packages" in kt.__file__
    assert Path(kt.__file__).with_name("py.typed").exists()


def test_the_bare_command_serves_the_whole_page_and_deals_every_game(tmp_path):
    port, log = free_port(), tmp_path / "log"
    settings = {"PORT": port, "NO_BROWSER": 1, "DATABASE": tmp_path / "tables.sqlite3"}
    environment = os.environ | {f"KARTENTISCH_{key}": str(value) for key, value in settings.items()}
    command = Path(sysconfig.get_path("scripts"), "kartentisch")
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=output) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/", trust_env=False, timeout=60) as http,
    ):
        try:
            until(lambda: f"http://127.0.0.1:{port}/".encode() in log.read_bytes(), "the link")
            assert http.get("healthz").status_code == 200
            assert http.get("").content == (STATIC / "index.html").read_bytes()
            for file in filter(Path.is_file, STATIC.rglob("*")):
                assert http.get(file.relative_to(STATIC).as_posix()).status_code == 200, file
            for name in kt.GAMES:
                ticket = http.post("api/tables", json={"game": name, "name": "A", "start": "quick"})
                found = http.post("api/find", json={"text": ticket.json()["code"]}).json()
                assert (found["game"], found["phase"]) == (name, "playing")
        finally:
            server.terminate()
