"""Joining, sharing a device, walking away and coming late."""

import time

import pytest

from tests.server.clients import Client, deal, gather, play_to_the_end, synced
from tests.server.running import Server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    limits = {"patience_seconds": 1, "commands_per_minute": 10**7}
    with Server(tmp_path_factory.mktemp("impatient"), limits=limits) as running:
        yield running


def test_f10_names_stay_as_typed_and_are_told_apart(server):
    ann = Client(server, server.create(name="Mia"))
    names = ["Zoë", "李雷", "👵🏽", "<b>x", "=1+1", "Mia"]
    tickets = [server.join(ann.code, name, role="watcher") for name in names]
    assert [person["name"] for person in ann.sync().table["people"]] == ["Mia", *names]
    assert ann.about(tickets[-1]["person"])["label"] == "Mia (2)"
    assert Client(server, tickets[-1]).refusal("start") == "not_host"
    for name, key in [("\u200b\u3164 ", "name_empty"), ("x" * 10_000, "name_too_long")]:
        assert server.post(f"api/tables/{ann.code}/join", name=name).json()["key"] == key
        assert ann.refusal("add_person", name=name) == key


def test_f11_a_code_is_found_however_it_is_typed(server):
    code = server.create()["code"]
    link = server.post("api/find", text=code).json()["invitation"]["link"]
    assert link == f"{server.url}#t={code}"
    for typed in (code.lower(), f" {code[:3]} {code[3:]} ", f"Come: {link}.", f"{link}&key=abc"):
        assert server.post("api/find", text=typed).json()["code"] == code
    unknown = server.post("api/find", text="AAAAAA")
    assert (unknown.status_code, unknown.json()["key"]) == (404, "no_table")


def test_a_person_displaces_a_bot_and_a_full_table_can_still_be_watched(server):
    ann, *_ = gather(server, "tippi-toppi", 3, ["easy"])
    server.join(ann.code, "Dora")
    assert [person["bot"] for person in ann.sync().table["people"]] == [None] * 4
    assert server.post(f"api/tables/{ann.code}/join", name="Emil").json()["key"] == "table_full"
    assert Client(server, server.join(ann.code, "Emil", role="watcher")).seat is None


def test_a_locked_table_admits_only_those_it_knows(server):
    ann, ben = gather(server)
    ann.do("adjust", locked=True)
    assert server.post(f"api/tables/{ann.code}/join", role="screen").json()["key"] == "table_locked"
    assert ben.again().table["locked"]


def test_a_television_opens_a_table_and_gets_no_private_card(server):
    television = Client(server, server.create("tippi-toppi", name="", role="screen"))
    ann = Client(server, server.join(television.code, "Ann"))
    assert television.refusal("start") == "not_host"
    ann.do("start")
    assert television.sync().game["screen"]["hands"] == [[None] * 4]
    assert television.refusal("show", seat=0) == "not_yours"
    assert television.refusal("mind", seat=0) == "not_a_person"


def test_one_device_shows_one_seat_at_a_time(server):
    shared, ben = gather(server, "tippi-toppi", 2, ["medium"])
    shared.do("add_person", name="Kid")
    shared.do("start")

    def shown():
        return [hand != [None] * 4 for hand in shared.game["screen"]["hands"]]

    assert (shared.state["you"]["seats"], shared.state["you"]["hand_to"]) == ([0, 3], 0)
    assert shown() == [False] * 4
    shared.do("show", seat=3)
    assert shown() == [False, False, False, True]
    assert shared.again().seat is None
    assert play_to_the_end(synced([shared, ben]))["ending"] == "finished"
    shared.do("configure", options={"speed": True})
    assert shared.refusal("start") == "shared_device"


def test_one_device_goes_round_for_looks_and_reveals(server):
    (shared,) = gather(server, people=1, rounds=2)
    shared.do("add_person", name="Kid")
    shared.do("start")
    assert shared.game["looks"] == []
    assert play_to_the_end([shared])["ending"] == "finished"


def test_presence_and_nudges_reach_the_others(server):
    ann, ben = deal(server)
    ben.do("nudge", person=ann.person)
    assert ann.next("nudged") == {"type": "nudged", "person": ann.person, "by": ben.person}
    assert "too_fast" in [ben.refusal("nudge", person=ann.person) for _ in range(9)]
    assert ann.about(ben.person)["online"]
    ben.close()
    ann.until(lambda: not ann.about(ben.person)["online"])


def test_a_pause_holds_moves_and_the_clock(server):
    ann, ben = deal(server, "tippi-toppi", speed=True)
    move = ben.move(ben.game["legal_moves"][0])
    ann.do("adjust", paused=True)
    assert ben.refusal("play", **move) == "paused"
    assert ben.again().game["clock"] == ann.game["clock"]
    assert not ann.game["clock"]["running"]
    ann.do("adjust", paused=False)
    ben.do("play", **move)


def test_f8_a_bot_minds_a_seat_and_only_its_player_takes_it_back(server):
    ann, ben, cleo = deal(server, "tippi-toppi", 3)
    assert ben.refusal("mind", seat=0) == "not_overdue"
    ann.close()
    ben.until(lambda: ben.game["overdue"] == [0]).do("mind", seat=0)
    ben.until(lambda: ben.game["legal_moves"])
    assert ben.game["screen"]["hands"][0] == [None] * 4
    assert ben.table["host"] == ben.person
    assert ben.refusal("take_back", seat=0) == cleo.refusal("take_back", seat=0) == "not_yours"
    ann = ann.again()
    assert ann.refusal("play", **ann.move("say want 1")) == "minded"
    ann.do("take_back", seat=0)
    assert (ann.about(ann.person)["minded"], ann.table["host"]) == (False, ann.person)


def test_f8_a_player_who_stays_online_and_does_nothing_becomes_overdue(impatient):
    _, ben = deal(impatient)
    ben.until(lambda: ben.game["overdue"] == [0]).do("mind", seat=0)
    ben.until(lambda: ben.game["legal_moves"])


def test_f8_the_hosts_role_passes_on_and_comes_back(impatient):
    ann, ben = gather(impatient)
    ann.close()
    ben.until(lambda: ben.state["you"]["host"]).do("add_bot")
    assert ann.again().state["you"]["host"]
    ben.until(lambda: ben.table["host"] == ann.person)


def test_f27_a_host_who_is_there_keeps_the_role_however_quiet_it_is(impatient):
    _, ben = gather(impatient)
    time.sleep(3.5)
    assert ben.refusal("make_host", person=ben.person) == "not_host"
    assert not ben.table["host_away"]


def test_f27_a_new_token_signs_out_the_device_that_was_left_behind(server):
    old, _ = deal(server)
    new, token = old.again(), "n" * 22
    new.do("change_token", token=token)
    assert old.next("refused")["key"] == "signed_out"
    assert old.again().first["key"] == "bad_token"
    new.play("draw")
    assert Client(server, old.ticket | {"token": token}).game["screen"]["drawn"]


def test_f29_earlier_games_are_listed_for_those_at_the_table(server):
    ann, _ = deal(server)
    ann.do("end"), ann.do("start", same_deal=True), ann.do("end"), ann.do("start")
    path, token = f"api/tables/{ann.code}/games", ann.ticket["token"]
    games = server.http.get(path, headers={"Authorization": f"Bearer {token}"}).json()
    assert [(game["number"], game["same_deal"]) for game in games] == [(1, False), (2, True)]
    assert server.http.get(path).json()["key"] == "bad_token"
    assert server.http.get(f"api/tables/{ann.code}/seat.svg").json()["key"] == "bad_token"


def test_a_host_who_leaves_passes_the_role_on_for_good(server):
    ann, ben = deal(server)
    assert ben.refusal("make_host", person=ben.person) == "not_host"
    assert ann.refusal("remove", person=ann.person) == "removed"
    ben.sync().do("end")


def test_a_latecomer_watches_takes_a_bots_seat_by_consent_or_joins_the_rematch(server):
    ann, _ = deal(server, "tippi-toppi", 2, ["easy"])
    cleo, dora = (Client(server, server.join(ann.code, name)) for name in ("Cleo", "Dora"))
    assert cleo.refusal("ask_seat", person=cleo.person, seat=1) == "not_a_bots_seat"
    assert ann.refusal("answer_seat", person=cleo.person, granted=True) == "not_asked"
    cleo.do("ask_seat", person=cleo.person, seat=2)
    assert cleo.refusal("answer_seat", person=cleo.person, granted=True) == "not_host"
    assert cleo.seat is None
    ann.do("answer_seat", person=cleo.person, granted=True)
    assert None not in cleo.sync().game["screen"]["hands"][2]
    ann.do("end"), ann.do("start")
    assert dora.sync().seat == 3
