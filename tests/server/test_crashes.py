"""Servers, workers, disks and databases that fail."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import kartentisch as kt
from kartentisch.table import log
from tests.server.clients import Client, deal, gather, play_to_the_end
from tests.server.running import Server, sql, until, workers_of

ROOT = Path(__file__).parents[2]


def have_ended(processes):
    return not any(one.is_running() and one.status() != "zombie" for one in processes)


def in_memory(server):
    return int(server.http.get("healthz").text.split()[-1])


def test_f2_a_card_is_not_shown_before_its_move_is_stored(own_server):
    ann, _ = deal(own_server)
    with contextlib.closing(sqlite3.connect(own_server.database)) as other:
        other.execute("BEGIN IMMEDIATE")  # the server's write has to wait
        ann.send("play", **ann.move("draw"))
        time.sleep(0.3)
        assert ann.again().game["screen"]["drawn"] is None
        own_server.kill()
    own_server.start()
    ann = ann.again()
    assert ann.game["screen"]["step"] == "start"
    ann.play("draw")
    own_server.kill(), own_server.start()
    assert ann.again().game["screen"] == ann.game["screen"]


def test_f5_sigterm_closes_cleanly_and_a_restart_continues_the_game(own_server):
    ann, ben = deal(own_server, "tap-the-stack", 2, ["easy"], limit=1)
    ann.play(ann.game["legal_moves"][0])
    before = ben.until(lambda: ben.game["legal_moves"]).game
    workers = until(lambda: workers_of(own_server))
    assert own_server.stop() == 0
    until(lambda: have_ended(workers))
    assert not Path(own_server.database + "-wal").exists()
    own_server.start()
    clients = [ann.again(), ben.again()]
    assert clients[1].game == before
    assert play_to_the_end(clients)["ending"] == "finished"


@pytest.mark.parametrize("harm", ["kill", "suspend"])
def test_f9_play_goes_on_when_a_worker_dies_or_hangs(own_server, harm):
    (ann,) = deal(own_server, "biberbande", 1, ["medium"])
    for _ in range(2):
        ann.play("draw"), ann.play("discard")
        if "pass" in ann.game["legal_moves"]:
            ann.play("pass")
        ann.until(lambda: ann.game["legal_moves"])
        if harm:
            getattr(until(lambda: workers_of(own_server))[0], harm)()
            harm = None
    assert ann.game["screen"]["turn"] == 0


def test_f9_bots_play_on_after_a_restart_with_no_page_open(own_server):
    (ann,) = gather(own_server, "biberbande", 1, ["easy", "medium"])
    ann.do("edit", person=ann.person, role="watcher")
    ann.do("adjust", pace="normal"), ann.do("start")
    workers = until(lambda: workers_of(own_server))
    own_server.kill()
    until(lambda: have_ended(workers))
    steps = len(sql(own_server, "SELECT 1 FROM steps"))
    own_server.start()
    until(lambda: len(sql(own_server, "SELECT 1 FROM steps")) > steps)
    ann = ann.again()
    assert ann.game["version"] > 1


def test_the_clock_runs_on_the_server_and_not_while_it_is_down(own_server):
    ann, _ = deal(own_server, "tippi-toppi", speed=True)
    until(lambda: sql(own_server, "SELECT 1 FROM steps WHERE step LIKE '%ticked%'"))
    own_server.kill()
    *_, (number, step) = sql(own_server, "SELECT number, step FROM steps ORDER BY number")
    assert 200 < log.decode(step).entries[0].left < 299
    last_tick = log.encode(log.Step(int(time.time()) - 3600, [log.Ticked(1.5)]))
    sql(own_server, "INSERT INTO steps VALUES (?, ?, ?)", ann.code, number + 1, last_tick)
    own_server.start()
    ann = ann.again()
    assert ann.game["clock"]["left"] > 1 and ann.game["clock"]["running"]
    assert ann.until(lambda: ann.game["result"]).game["result"]["reason"] == "timeup"
    assert ann.record().json()["moves"] == [[None, "timeup"]]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_refuses_the_move_and_play_resumes(own_server):
    ann, _ = deal(own_server)
    process = psutil.Process(own_server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    draw = ann.move("draw", id="draw")
    assert "disk is full" in ann.ask("play", **draw)["message"]
    assert ann.again().game["screen"]["drawn"] is None
    assert own_server.http.get("healthz").status_code == 503
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert own_server.http.get("healthz").status_code == 200
    assert ann.do("play", **draw)["repeat"] is False


def test_one_damaged_table_does_not_stop_the_others(own_server):
    harms = [
        "UPDATE steps SET step = substr(step, 1, 20) WHERE code = ? AND number = 1",
        "UPDATE steps SET step = CAST(x'fffe' AS TEXT) WHERE code = ? AND number = 0",
        "UPDATE steps SET step = replace(step, '\"peek\"', '\"9\"') WHERE code = ?",
        "DELETE FROM steps WHERE code = ? AND number = 1",
    ]
    healthy, *damaged = [deal(own_server, "biberbande", 1, ["easy"])[0] for _ in range(5)]
    own_server.kill()
    for client, harm in zip(damaged, harms, strict=True):
        sql(own_server, harm, client.code)
    own_server.start()
    assert [client.again().first["key"] for client in damaged] == ["table_damaged"] * 4
    healthy.again().play("draw")


def test_idle_tables_leave_memory_and_old_ones_are_deleted(tmp_path):
    with Server(tmp_path, limits={"idle_seconds": 1}, keep_days=30) as server:
        old, recent = (server.create(start="quick") for _ in range(2))
        until(lambda: in_memory(server) == 0)
        until(lambda: not sql(server, "SELECT 1 FROM card_tables WHERE awake"))
        server.stop()
        for ticket, days in [(old, 31), (recent, 29)]:
            age = "UPDATE card_tables SET used_at = used_at - ? WHERE code = ?"
            sql(server, age, days * 86_400, ticket["code"])
        server.start()
        until(lambda: sql(server, "SELECT DISTINCT code FROM steps") == [(recent["code"],)])
        assert in_memory(server) == 0
        assert Client(server, recent).game["number"] == 1


def test_a_backup_made_while_serving_continues_the_game(server, tmp_path):
    ann, _ = deal(server)
    ann.play("draw")
    command = [sys.executable, "-m", "kartentisch", "backup", tmp_path / "copy"]
    subprocess.run([*command, "--database", server.database], check=True)
    assert [file.name for file in tmp_path.iterdir()] == ["copy"]
    with Server(tmp_path, database=tmp_path / "copy") as restored:
        assert ann.again(restored).game["screen"] == ann.game["screen"]


def test_the_tables_of_the_sample_database_still_open(tmp_path):
    sample = shutil.copy(ROOT / "tests/storage/sample-0001.sqlite3", tmp_path)
    with Server(tmp_path, database=sample, keep_days="0") as server:
        ann = Client(server, {"code": "CDFHJK", "token": "sample", "person": 1})
        ann.play(ann.game["legal_moves"][0]), ann.do("end")
        games = [kt.replay(ann.record(number).json()) for number in (1, 2, 3)]
        assert [game.name for game in games] == ["biberbande", "tippi-toppi", "tap-the-stack"]
        assert [game.is_over for game in games] == [True, False, True]
        assert (ann.game["number"], ann.about(1)["games"]) == (4, 2)


def test_a_short_soak_loses_nothing():
    soak = [sys.executable, "-m", "benchmarks.load.soak", "--kills", "3"]
    done = subprocess.run(soak, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
