"""Commands that are malformed, illegal, repeated, out of turn or not one's own."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

import kartentisch as kt
from tests.server.clients import Client, deal, gather, synced
from tests.server.running import Server
from tests.server.seeded import SeededRandomness


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "truncated"),
        ("draw", "JSON"),
        ("[]", "object"),
        ('{"type": "cheat", "id": "x"}', "cheat"),
        ('{"type": "play", "id": "x", "seat": 0, "version": 1}', "move"),
        ('{"type": "play", "id": "x", "seat": true, "move": "draw", "version": 1}', "seat"),
        ('{"type": "play", "id": "x", "seat": -1, "move": "draw", "version": 1}', "seat"),
        ('{"type": "end", "id": "x", "more": ' + "[" * 5000 + "]" * 5000 + "}", "nested"),
        (b'{"type": "end", "id": "\xff"}', "UTF-8"),
    ],
    ids=range(9),
)
def test_a_malformed_message_is_told_why(server, text, cause):
    ann, _ = deal(server)
    ann.socket.send(text)
    answer = ann.receive()
    assert (answer["type"], answer["key"]) == ("refused", "malformed")
    assert cause in answer["message"]
    ann.play("draw")


def test_a_refused_command_names_its_cause_and_changes_nothing(server):
    ann, ben = deal(server)
    before = ann.state
    assert ben.refusal("play", **ben.move("draw")) == "not_your_turn"
    assert ann.refusal("play", **ann.move("fly 3")) == "not_a_move"
    assert ann.refusal("play", **ann.move("draw", seat=5)) == "no_seat"
    assert ann.refusal("play", **ann.move("draw", version=99)) == "stale"
    assert "draw" in ann.ask("play", **ann.move("keep 1"))["message"]
    assert ann.refusal("start") == ann.refusal("add_bot") == "game_running"
    for command in ("start", "end", "add_bot", "configure", "adjust"):
        assert ben.refusal(command) == "not_host"
    assert ben.refusal("remove", person=ann.person) == "not_host"
    assert ann.refusal("remove", person=77) == "no_person"
    assert ann.sync().state is before


def test_a_lobby_refuses_what_the_game_does_not_have(server):
    (ann,) = gather(server, people=1)
    assert ann.refusal("start") == "too_few_players"
    assert ann.refusal("start", same_deal=True) == "no_same_deal"
    assert ann.refusal("configure", game="poker") == "no_game"
    assert "from 1 to 20" in ann.ask("configure", options={"rounds": 21})["message"]
    assert ann.refusal("play", seat=0, move="draw", version=0) == "not_playing"
    assert [ann.refusal("add_bot") for _ in range(6)] == [None] * 5 + ["no_free_seat"]
    assert Client(server, ann.ticket, protocol=2).first["key"] == "wrong_protocol"


def alike_for_seat_0(name, hidden):
    """Two games that differ in the `hidden` cards, and moves that show seat 0 no difference."""
    shuffles = kt.new_game(name, 2, seed=4).record()["shuffles"]
    deck = list(shuffles[0])
    for bottom, place in enumerate(hidden, 1):
        deck[place], deck[-bottom] = deck[-bottom], deck[place]
    stacks = [shuffles, [deck, *shuffles[1:]]]
    games = [kt.new_game(name, 2, shuffles=stack) for stack in stacks]
    for _ in range(4):
        for move in [move for move in games[0].legal_moves() if move in games[1].legal_moves()]:
            tried = [game.copy() for game in games]
            for game in tried:
                game.play(move)
            if tried[0].events(0) == tried[1].events(0):
                games = tried
                break
    return stacks, games[0].record()["moves"]


@pytest.mark.parametrize(
    ("game", "hidden"),
    [
        ("biberbande", [1, 4, 7, 20]),
        ("tap-the-stack", [0, 1, 8, 27, 43, 44, 45]),
        ("tippi-toppi", [6, 7, 13]),
    ],
)
def test_f1_no_byte_depends_on_a_card_that_was_not_seen(tmp_path, game, hidden):
    stacks, moves = alike_for_seat_0(game, hidden)
    assert {seat for seat, _ in moves} == {0, 1}

    def transcripts(stack):
        with Server(tmp_path, shuffles=stack) as server:
            ann, ben = deal(server, game)
            television = Client(server, server.join(ann.code, "", role="screen"))
            for seat, move in moves:
                [ann, ben][seat].sync().play(move)
            clients = synced([ann, television, ann.again(), ben])
        states = [[text for text in one.received if '"state"' in text] for one in clients]
        return ["".join(texts).replace(ann.code, "") for texts in states]

    (*others, bens), (*others_again, bens_again) = map(transcripts, stacks)
    assert others == others_again
    assert bens != bens_again


def test_f3_a_double_tap_and_a_resent_command_make_one_move(server):
    ann, _ = deal(server)
    draw = ann.move("draw", id="first")
    ann.do("play", **draw)
    assert ann.refusal("play", **draw | {"id": "second"}) == "stale"
    reconnected = ann.again()
    answer = reconnected.ask("play", **draw)
    assert answer == {"type": "done", "id": "first", "repeat": True, "hint": None}
    assert reconnected.game["version"] == draw["version"] + 1


def test_f3_a_peek_cannot_be_had_twice(tmp_path):
    deck = list(SeededRandomness().shuffle(kt.new_game("biberbande", 2).record()["shuffles"][0], 0))
    deck.insert(9, deck.pop(deck.index("peek", 10)))
    with Server(tmp_path, shuffles=[deck]) as server:
        ann, ben = deal(server, early_knock=True)
        ann.play("draw")
        peek = ann.move("peek 2", id="peek")
        ann.do("play", **peek)
        assert ann.game["looks"] == [{"place": 2, "card": deck[1]}]
        assert ben.sync().game["looks"] == [] and "knock" in ann.game["legal_moves"]
        ann.put_away()
        server.kill(), server.start()
        ann = ann.again()
        assert ann.do("play", **peek)["repeat"]
        assert ann.sync().game["looks"] == []


def test_f4_cards_laid_at_once_are_judged_on_the_piles_as_they_are(server):
    ann, ben = deal(server, "tippi-toppi", speed=True)
    hers = ann.game["legal_moves"][0]
    his = next(move for move in ben.game["legal_moves"] if move[-1] != hers[-1])
    version = ann.game["version"]
    ann.send("play", **ann.move(hers)), ben.send("play", **ben.move(his))
    assert [client.next("done", "refused")["type"] for client in (ann, ben)] == ["done", "done"]
    assert ann.sync().game["version"] == version + 2
    card, pile = next(
        (card, pile)
        for card in ann.game["screen"]["hands"][0]
        for pile in range(1, 5)
        if f"play {card} {pile}" not in ann.game["legal_moves"]
    )
    misfit = ann.ask("play", **ann.move(f"play {card} {pile}", version=version))
    assert misfit["key"] != "stale" and card in misfit["message"]


def test_f6_one_seat_works_in_two_tabs(server):
    ann, _ = deal(server)
    other_tab = ann.again()
    ann.play("draw")
    assert other_tab.sync().game == ann.game
    other_tab.play("discard")
    assert ann.sync().game["screen"]["turn"] == 1


def test_f7_another_seats_number_no_token_or_a_removed_token_get_nothing(server):
    ann, ben = deal(server, "tippi-toppi")
    assert ben.refusal("play", **ann.move(ann.game["legal_moves"][0])) == "not_yours"
    assert ben.refusal("show", seat=0) == ben.refusal("take_back", seat=0) == "not_yours"
    assert ben.game["screen"]["hands"][0] == [None] * 4
    ann.do("remove", person=ben.person)
    farewell = ben.next("refused")
    assert (farewell["key"], farewell["final"]) == ("removed", True)
    with pytest.raises(ConnectionClosed):
        ben.receive()
    assert ann.about(ann.game["seats"][1])["bot"] == "medium"
    for token in ("", ben.ticket["token"], server.create()["token"]):
        stranger = Client(server, ann.ticket | {"token": token})
        assert (stranger.first["key"], stranger.state) == ("bad_token", None)
    assert ben.record().status_code == 401


def test_f18_signals_have_their_own_limit_and_make_no_move_stale(server):
    ann, ben = deal(server, "tippi-toppi")
    move = ann.move(ann.game["legal_moves"][0])
    answers = [ben.ask("play", **ben.move("say want 2")) for _ in range(40)]
    assert [answer.get("repeat") for answer in answers[:3]] == [False, True, True]
    assert "too_many_signals" in [answer.get("key") for answer in answers]
    ann.do("play", **move)
    ben.sync().play(ben.game["legal_moves"][0])
    said = [text for text in ann.received if "say want 2" in str(json.loads(text).get("events"))]
    assert len(said) == 1


def test_f18_signals_cannot_use_up_the_move_limit(tmp_path):
    with Server(tmp_path, limits={"moves_per_game": 2, "signals_per_game": 6}) as server:
        ann, _ = deal(server, "tippi-toppi")
        keys = [ann.refusal("play", **ann.move(f"say want {pile}")) for pile in (1, 2, 3, 4)]
        assert keys == [None, None, None, "too_many_signals"]
        ann.play(ann.game["legal_moves"][0])
        assert ann.game["result"] is None
