"""Games arrive through the entry point, and leave again without loss."""

import json
import random
import shutil

import pytest

from tests.packages.installs import environment_with, install, install_the_example, python
from tests.server.clients import Client, play_to_the_end, synced
from tests.server.families import Device
from tests.server.running import Server, until

OWN = ["biberbande", "tap-the-stack", "tippi-toppi"]


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.delenv("QUICK_TESTS", raising=False)  # a forked server has its path already
    yield install_the_example(tmp_path / "site")
    Client.close_all()


@pytest.mark.parametrize("first", ["crazy_eights", "kartentisch"])
def test_a_broken_package_is_named_and_stops_nothing_else(site, first):
    install(site, "raising", {"mau-mau": "raising:RULES"}, "raise RuntimeError('no cards')")
    install(site, "leaving", {"skat": "leaving:RULES"}, "import sys; sys.exit(3)")
    install(site, "mistaken", {"rummy": "mistaken:RULES", "biberbande": "x:y"}, "RULES = 7")
    script = f"import {first}, kartentisch as kt; print(*kt.GAMES); kt.new_game('mau-mau', 2)"
    ran = python(site, "-c", script)
    assert ran.stdout.split() == [*OWN, "crazy-eights"]
    for name, package in [("skat", "leaving"), ("rummy", "mistaken"), ("biberbande", "mistaken")]:
        assert f"The game {name} of the package {package} is left out" in ran.stderr
    assert ran.stderr.endswith("of the package raising is left out: RuntimeError: no cards\n")


def test_it_is_played_in_the_terminal_and_by_workers(site):
    played = python(
        site,
        *["-m", "kartentisch", "play", "crazy-eights", "--seed", "1", "--lang", "de"],
        typed="1\n" * 200,
    )
    assert played.returncode == 0, played.stderr
    assert all(words in played.stdout for words in (" legt ", "Farbe: Herz", "Ablage"))
    simulated = python(
        site, *["-m", "kartentisch", "simulate", "crazy-eights", "--games", "8", "--workers", "2"]
    )
    assert "8 games, 0 unfinished" in simulated.stdout, simulated.stderr


def test_tables_and_the_book_outlast_an_uninstall_and_travel_meanwhile(site, tmp_path):
    def play_a_game():
        clients = [mama.open("crazy-eights")]
        clients.append(papa.sit(clients[0].code))
        clients[0].do("configure", options={"count": "openspiel"}), clients[0].do("start")
        return synced(clients)

    with Server(tmp_path, environment=environment_with(site)) as server:
        mama = Device.founding(server)
        papa = mama.add("Papa")
        mama.do("start_cup", name="Sommer", games=2)
        mama.do("save_rules", game="crazy-eights", name="Odd", options={"count": "openspiel"})
        play_to_the_end(play_a_game())
        until(lambda: mama.book["lines"])
        mama.write_on_pad([[0, 30]], [mama.id_of("Mama"), mama.id_of("Papa")], "crazy-eights")
        unfinished = play_a_game()
        unfinished[0].act(random.Random(1))
        other = mama.open("crazy-eights")
        other.do("add_bot", level="rung2"), other.do("configure", game="biberbande")
        book, game = mama.book, unfinished[0].sync().game

        server.stop()
        shutil.move(site, tmp_path / "away")
        server.start()
        refused = unfinished[0].again().first
        assert (refused["key"], refused["values"]) == ("game_missing", {"game": "crazy-eights"})
        assert "crazy-eights" in [table["game"] for table in mama.get()["tables"]]
        assert other.again().table["game"] == "biberbande"
        key = book["lines"][0]["key"]
        mama.do("take_out", key=key, out=True), mama.do("take_out", key=key, out=False)
        assert (mama.book["lines"], mama.book["cups"]) == (book["lines"], book["cups"])
        assert mama.request("GET", "/export?csv=en").text.count("crazy-eights") == 4
        assert mama.request("POST", "/album", {"member": mama.members[0]}).is_success
        record = json.dumps(mama.get(f"/book/{book['lines'][1]['key']}"))
        assert server.http.post("api/replay", content=record).json()["key"] == "record_game_missing"
        copy = Device.importing(server, mama.export)
        assert copy.get()["rule_sets"] == mama.get()["rule_sets"]

        server.stop()
        shutil.move(tmp_path / "away", site)
        server.start()
        assert mama.book == book
        assert copy.book["tally"] == book["tally"] != {}
        assert unfinished[0].again().game["screen"] == game["screen"]
        record = copy.get(f"/book/{book['lines'][1]['key']}")
        assert server.http.post("api/replay", content=json.dumps(record)).json()["is_over"]

        server.stop()
        rules = site / "crazy_eights/__init__.py"
        rules.write_text(
            rules.read_text().replace('"openspiel"', '"other"').replace("2, 6", "3, 6")
        )
        server.start()
        assert len(Device.importing(server, mama.export).book["lines"]) == len(book["lines"])
        assert mama.open("crazy-eights").table["options"] == {}
        assert unfinished[0].again().first["key"] == "game_changed"
