"""Whole games and evenings, through real sockets."""

import json
import random
import time
from pathlib import Path

import jsonschema
import pytest

import kartentisch as kt
from kartentisch.games.registry import SPECS
from kartentisch.protocol.schema import schema
from tests.server.clients import Client, deal, gather, play_to_the_end, synced
from tests.server.running import Server

SCHEMA = Path(__file__).parents[2] / "docs/protocol.schema.json"


def test_the_published_schema_is_that_of_the_code():
    assert json.loads(SCHEMA.read_bytes()) == json.loads(json.dumps(schema())), (
        "run python -m kartentisch.protocol.schema > docs/protocol.schema.json"
    )


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("biberbande", {"rounds": 2}),
        ("tap-the-stack", {"limit": 60}),
        ("tippi-toppi", {}),
        ("tippi-toppi", {"speed": True}),
    ],
)
def test_three_people_and_a_bot_play_to_the_final_score(server, game, options):
    clients = deal(server, game, 3, ["easy"], **options)
    result = play_to_the_end(clients)
    record = clients[1].record().json()
    replayed = kt.replay(record)
    assert result["ending"] == "finished"
    assert (result["scores"], result["winners"]) == ([*replayed.scores], [*replayed.winners])
    assert record["names"] == ["Ann", "Ben", "Cleo", "Pip"]
    messages = [json.loads(text) for text in clients[2].received]
    events = [event for message in messages for event in message.get("events", [])]
    assert events == [event.to_json() for event in replayed.events(None)]
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    for message in messages[:8] + messages[-8:]:
        validator.validate(message)


@pytest.mark.parametrize("game", SPECS)
def test_one_request_deals_a_game_against_a_bot(server, game):
    ann = Client(server, server.create(game, start="quick"))
    assert [person["bot"] for person in ann.table["people"]] == [None, "easy"]
    assert ann.play(ann.game["legal_moves"][0])["repeat"] is False


@pytest.mark.parametrize("game", SPECS)
def test_a_lesson_is_played_as_written_and_not_tallied(server, game):
    lesson = SPECS[game].lesson
    ann = Client(server, server.create(game, start="lesson"))
    ann.do("adjust", pace="instant")
    fresh = kt.new_game(game, lesson.players, shuffles=lesson.shuffles, **lesson.options)
    other = next(str(move) for move in fresh.legal_moves() if str(move) != lesson.moves[0][1])
    assert ann.refusal("play", **ann.move(other)) == "lesson_move"
    assert ann.game["legal_moves"] == [ann.game["lesson"]["move"]]
    assert play_to_the_end([ann])["ending"] == "finished"
    assert ann.record().json()["moves"] == [list(move) for move in lesson.moves]
    assert ann.about(ann.person)["games"] == 0


def test_a_round_waits_for_every_opening_look_which_is_then_gone(server):
    ann, ben = gather(server)
    ann.do("start")
    assert [look["place"] for look in ann.game["looks"]] == [1, 4]
    assert ann.again().game["looks"] == ann.game["looks"]
    ann.put_away()
    assert (ann.game["waiting_for"], ann.game["legal_moves"]) == ([1], [])
    assert ann.refusal("play", **ann.move("draw")) == "waiting"
    ben.sync().put_away()
    reloaded = ann.again()
    assert reloaded.game["looks"] == []
    assert reloaded.game["screen"]["rows"][0] == [None] * 4
    assert all("card" not in event for event in reloaded.first["history"] if event["kind"] == "see")
    reloaded.play("draw")


def test_f14_the_reveal_stays_until_read_and_bots_wait(server):
    ann, ben = deal(server, "biberbande", 2, ["medium"], rounds=2)
    rng = random.Random(1)
    while not any(client.game["reveal"] for client in synced([ann, ben])):
        ann.act(rng) or ben.act(rng)
    reveal, version = ben.sync().game["reveal"], ben.game["version"]
    assert ben.game["sheet"] == [reveal["points"]]
    assert ben.game["looks"] == []
    ann.sync().put_away()
    assert (ann.game["reveal"], ann.game["waiting_for"]) == (None, [1])
    reloaded = ben.again()
    assert (reloaded.game["reveal"], reloaded.game["version"]) == (reveal, version)
    reloaded.do("read", round=1)
    assert len(reloaded.game["looks"]) == 2


@pytest.mark.parametrize("game", SPECS)
def test_f16_weak_bots_bring_a_game_to_an_end(server, game):
    (ann,) = gather(server, game, 1, ["easy"] * 3, **SPECS[game].with_children)
    ann.do("edit", person=ann.person, role="watcher")
    ann.do("start")
    assert ann.until(lambda: ann.game["result"]).game["result"]["ending"] == "finished"


def test_f16_the_host_or_the_move_limit_ends_a_stalled_game(tmp_path):
    with Server(tmp_path, limits={"moves_per_game": 3}) as server:
        ann, ben = deal(server)
        ann.play("draw"), ann.play("discard"), ben.sync().play("draw")
        assert ben.game["result"]["ending"] == "move_limit"
        assert ben.refusal("play", **ben.move("discard")) == "game_over"
        ann.do("start"), ann.do("end")
        assert (ann.game["result"]["ending"], ann.about(ann.person)["games"]) == ("host", 0)


def test_f17_a_bot_takes_its_time_over_a_forced_move(server):
    lesson = SPECS["tap-the-stack"].lesson
    game = kt.new_game("tap-the-stack", lesson.players, shuffles=lesson.shuffles, **lesson.options)
    ann = Client(server, server.create("tap-the-stack", start="lesson"))
    ann.do("adjust", pace="instant")
    for step, (seat, move) in enumerate(lesson.moves):
        ann.until(lambda step=step: ann.game["lesson"]["step"] >= step)
        game.play(move, seat)
        if game.to_move != (0,) and len(game.legal_moves()) == 1:
            break
        if seat == 0:
            ann.play(move)
    ann.do("adjust", pace="fast")
    began = time.monotonic()
    ann.play(move)
    ann.until(lambda: ann.game["lesson"]["step"] > step + 1)
    assert time.monotonic() - began > 0.55


def test_f17_on_the_clock_a_state_shows_only_its_own_moves(server):
    ann, _ = deal(server, "tippi-toppi", speed=True)
    television = Client(server, server.join(ann.code, "", role="screen"))
    for game in (ann.game, television.game):
        assert (game["screen"]["turn"], game["overdue"], game["waiting_for"]) == (None, [], [])
    assert television.game["legal_moves"] == []


def test_a_rematch_keeps_the_tally_and_a_repeated_deal_stays_out_of_it(server):
    ann, ben = clients = deal(server, rounds=1)
    winners = play_to_the_end(clients)["winners"]
    first = ann.record().json()
    ann.do("start", same_deal=True)
    assert [ann.record(number).json()["key"] for number in (1, 2)] == ["record_in_play"] * 2
    play_to_the_end(synced(clients), seed=2)
    assert ann.record(2).json()["shuffles"][0] == first["shuffles"][0]
    tally = [(person["games"], person["wins"]) for person in ben.table["people"]]
    assert tally == [(1, seat in winners) for seat in (0, 1)]
    ann.do("start")
    assert ann.record(1).json() == first
    assert ann.record(9).json()["key"] == "no_record"
    play_to_the_end(synced(clients))
    assert ben.about(ben.person)["games"] == 2


def test_where_seats_are_too_few_bots_leave_first_and_the_rest_watch(server):
    ann, *_, emil = gather(server, "biberbande", 5, ["easy"])
    ann.do("configure", game="tippi-toppi", first=ann.table["people"][2]["id"])
    assert [person["seat"] for person in ann.table["people"]] == [0, 1, 2, 3, None]
    ann.do("start")
    assert (emil.sync().seat, emil.game["screen"]["turn"]) == (None, 2)


def test_a_remote_bot_is_marked_and_gets_the_view_of_a_local_one(server):
    (ann,) = gather(server, people=1, rounds=1)
    bot = Client(server, server.join(ann.code, "Deep Beaver", bot=True))
    ann.do("start")
    first_view = bot.sync().game["view"]
    assert (ann.about(bot.person)["bot"], ann.game["view"]) == ("remote", None)
    assert ann.game["waiting_for"] == [0]
    play_to_the_end([ann, bot])
    record = ann.record().json()
    dealt = kt.new_game("biberbande", 2, shuffles=record["shuffles"], rounds=1)
    assert first_view == dealt.view(1).to_json()


def test_hints_are_for_the_seats_that_the_host_allows_and_bring_the_memory_aid(server):
    ann, ben = deal(server)
    asked = {"seat": 0, "version": ann.game["version"]}
    assert ann.refusal("hint", **asked) == "no_hints"
    assert ben.refusal("edit", person=ben.person, hints=True) == "not_host"
    ann.do("edit", person=ann.person, hints=True)
    assert ann.do("hint", **asked)["hint"]["move"] in ann.game["legal_moves"]
    assert ben.refusal("hint", **asked) == "not_yours"
    assert [card is not None for card in ann.game["screen"]["rows"][0]] == [1, 0, 0, 1]
    assert ben.game["screen"]["rows"] == [[None] * 4] * 2


def test_even_at_full_speed_a_bot_is_heard_before_another_plays(server):
    (ann,) = deal(server, "tippi-toppi", 1, ["medium", "medium"], tasks=6)
    rng = random.Random(1)
    while not ann.game["result"]:
        ann.until(lambda: ann.game["legal_moves"] or ann.game["result"])
        ann.act(rng)
    record = ann.record(1).json()
    game, spoken = (
        kt.new_game("tippi-toppi", 3, shuffles=record["shuffles"], **record["options"]),
        0,
    )
    for seat, move in record["moves"]:
        if seat == 1 and move.startswith("play"):
            said = [it.move for it in game.view(2).signals if it.seat == 2]
            assert not [it for it in kt.bot("medium").signals(game.view(2)) if it.says == "can"]
            spoken += bool(said)
        game.play(move, seat)
    assert spoken


def test_out_of_turn_a_hint_is_a_signal_or_is_refused(server):
    ann, ben = deal(server, "tippi-toppi", tasks=20)
    ann.do("edit", person=ann.person, hints=True)
    answers, rng = set(), random.Random(1)
    while len(answers) < 2:
        if ben.sync().game["legal_moves"]:
            answer = ann.sync().ask("hint", seat=0, version=ann.game["version"])
            assert "key" in answer or answer["hint"]["move"] in ann.game["legal_signals"]
            answers.add(answer.get("key"))
        assert ann.sync().act(rng) or ben.sync().act(rng)
    assert answers == {None, "not_your_turn"}
