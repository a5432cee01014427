"""A user's program, written against release 1.0. It must keep working: never edit it.

It uses the names, flags, routes and messages in that release's manual.
Run it in an empty folder, as `python program.py library|adapters|terminal|server`.
"""

import copy
import itertools
import json
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import jsonschema
from websockets.sync.client import connect

import kartentisch as kt
from kartentisch.games.biberbande.moves import BiberbandeMove
from kartentisch.games.biberbande.view import BiberbandeView, Slot
from kartentisch.games.tap_the_stack.moves import TapTheStackMove
from kartentisch.games.tap_the_stack.view import Holding, TapTheStackView
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.view import TippiToppiView

HERE = Path(__file__).parent
SCHEMA = json.loads((HERE / "protocol.schema.json").read_bytes())
COMMAND = [sys.executable, "-m", "kartentisch"]
OPTIONS = {
    "biberbande": {"rounds": 1, "early_knock": True, "first": 1},
    "tap-the-stack": {"limit": 1, "sets": "stack", "first": 1},
    "tippi-toppi": {"tasks": 6, "talk": "free", "open_hands": False, "speed": False, "first": 1},
}
TYPES = {
    "biberbande": (
        BiberbandeView,
        "rows discards draw_pile unseen step drawn second_chance may_knock knocker turns",
        BiberbandeMove,
        "slot other other_slot",
    ),
    "tap-the-stack": (
        TapTheStackView,
        "holdings hand stack gone unseen step owes flipped_pile",
        TapTheStackMove,
        "number from_hand piles other",
    ),
    "tippi-toppi": (
        TippiToppiView,
        "hand hands piles draw_pile unseen tasks task_pile done signals cans ending",
        TippiToppiMove,
        "card pile says task colour value",
    ),
}


def has(thing, names):
    for name in names.split():
        assert name in thing if isinstance(thing, dict) else hasattr(thing, name), (thing, name)


@contextmanager
def raises(kind):
    caught = []
    try:
        yield caught
    except kind as error:
        caught.append(error)
    assert caught, f"no {kind.__name__}"


class Hasty:
    def __init__(self, seed=None, think=None):
        self.fallback = kt.bot("medium", seed=seed, think=think)

    def choose(self, view):
        return str(self.fallback.choose(view))

    def signal(self, view):
        return self.fallback.signal(view)


class Broken(Hasty):
    def choose(self, view):
        raise RuntimeError("on purpose")


def finished(name):
    game, bot = kt.new_game(name, players=2, seed=7, **OPTIONS[name]), kt.bot("yardstick", seed=1)
    while not game.is_over:
        seat = game.to_move[0]
        game.play(bot.choose(game.view(seat)), seat=seat)
    return game


def library():
    assert kt.GAMES[:3] == tuple(OPTIONS) and kt.MOVE_LIMIT == 10_000
    assert isinstance(kt.COMPILED, bool) and kt.Bot
    for name in OPTIONS:
        one_game(name)
    assert isinstance(kt.new_game("biberbande", 2).view(0).rows[0][0], Slot)
    assert isinstance(kt.new_game("tap-the-stack", 2).view(0).holdings[0], Holding)
    quick = kt.new_game("tippi-toppi", 2, seed=1, speed=True)
    quick.play(quick.legal_signals(seat=1)[0], 1)
    quick.play("timeup")
    assert quick.record()["moves"] == [[1, "say want 1"], [None, "timeup"]]
    with raises(ValueError):
        kt.new_game("skat", 3)
    with raises(kt.BadRecord):
        kt.replay(kt.read_record(b"{}"))
    tournaments()
    review = kt.review(finished("biberbande").record(), think=0.01)
    assert isinstance(review, kt.Review) and review.to_json()["unit"] == review.unit
    has(review.decisions[0], "index seat move grade better cost gain error")
    has(review.seats[0], "seat decisions mistakes costliest best")


def one_game(name):
    view_type, view_fields, move_type, move_fields = TYPES[name]
    game = kt.new_game(name=name, players=2, seed=7, **OPTIONS[name])
    assert isinstance(game, kt.Game) and (game.name, game.players) == (name, 2)
    assert game.options.items() >= OPTIONS[name].items() and game.to_move == (1,)
    view, move = game.view(seat=1), game.legal_moves(seat=None)[0]
    assert isinstance(view, view_type) and isinstance(view, kt.View)
    assert isinstance(move, move_type) and isinstance(move, kt.Move)
    has(view, "game players options seat round turn scores is_over winners " + view_fields)
    has(view, "legal_moves legal_signals")
    has(move, "verb is_signal " + move_fields)
    assert kt.view_from_json(view.to_json()) == view == kt.imagine(view, seed=1).view(1)
    assert all(0 <= number <= 1 for number in view.features())
    assert name in str(game) and name in str(view) and game._repr_html_() and view._repr_html_()
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game)), game.copy()):
        assert twin.view(1) == pickle.loads(pickle.dumps(view)) and twin.view(None).seat is None
    assert len(game.play_out(seed=1, limit=kt.MOVE_LIMIT)) == 2
    for level in ("random", "easy", "medium", "hard", "yardstick"):
        assert kt.bot(level=level, seed=1, think=0.01).choose(view) in view.legal_moves
    with raises(kt.IllegalMove) as caught:
        game.play(move, 0)
    assert (caught[0].key, caught[0].values) == ("not_your_turn", {})
    game.play(move=str(move).upper())
    event = game.events(seat=0, since=0)[0]
    assert isinstance(event, kt.Event) and event.to_json()["kind"] == event.kind == "deal"
    has(event, "seat move place card cards task round hands points scores winners reason")

    # A seed gives the same game everywhere, and the yardstick never changes.
    saved = kt.read_record(data=(HERE / "records" / f"{name}.json").read_bytes())
    over = finished(name)
    assert over.record()["shuffles"] == saved["shuffles"]
    assert over.record()["moves"] == saved["moves"]
    has(over.record(), "format version game players options")
    again = kt.replay(record=saved)
    assert (again.scores, again.winners) == (over.scores, over.winners)
    assert kt.new_game(name, 2, shuffles=saved["shuffles"], **OPTIONS[name]).view(1) == view


def tournaments():
    from distributed import LocalCluster

    calls = []
    result = kt.simulate(
        name="biberbande",
        bots=[Hasty, "medium"],
        games=8,
        players=4,
        seed=1,
        workers=2,
        think=0.01,
        move_limit=500,
        progress=lambda played, planned: calls.append((played, planned)),
        rounds=1,
    )
    assert isinstance(result, kt.Tournament) and calls[-1] == (8, 8) and "Hasty" in str(result)
    has(result, "game players options seed move_limit planned unfinished")
    has(result.to_json(), "standings differences rows")
    standing = result.standings["Hasty"]
    has(standing, "games unfinished score decisions seconds_per_decision longest_decision")
    has(standing.win_rate, "mean low high")
    has(result.differences[0], "bot other win_rate score")
    has(result.rows[0], "number deal seed bots scores winners moves finished")
    here = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, **here) as cluster:
        address = cluster.scheduler_address
        named = {"one": kt.bot("easy"), "other": "medium"}
        assert len(kt.simulate("biberbande", named, 2, cluster=address).rows) == 2
        assert "medium" in run("simulate biberbande --games 2 --cluster", address)
    with raises(kt.BotFailed) as caught:
        kt.simulate("biberbande", [Broken, "easy"], 2, workers=1)
    has(caught[0], "traceback record seat seed")

    def interrupt(played, planned):
        raise KeyboardInterrupt

    with raises(kt.Interrupted) as caught:
        kt.simulate("biberbande", ["easy"], 4, workers=1, progress=interrupt)
    assert len(caught[0].tournament.rows) == 1


def adapters():
    import gymnasium
    import pyspiel

    from kartentisch.adapters.gymnasium import env as seat_env
    from kartentisch.adapters.openspiel import ismcts, resampler
    from kartentisch.adapters.pettingzoo import env

    saved = json.loads((HERE / "learning.json").read_bytes())
    for name in OPTIONS:
        table = env(name, players=2, move_limit=50, render_mode="ansi", **OPTIONS[name])
        table.reset(seed=7)
        actions = saved[name]["actions"]
        assert [str(move) for move in table.moves[: len(actions)]] == actions
        assert kt.imagine(table.game.view(1)).view(1).features() == saved[name]["features"]
        for agent in table.agent_iter():
            seen, _, terminated, truncated, info = table.last()
            has(seen, "observation action_mask")
            assert agent in ("player_0", "player_1") and name in table.render()
            table.step(None if terminated or truncated else seen["action_mask"].argmax())
        has(info, "scores winners" if terminated else "")

        seat = seat_env(name, players=2, bots="medium", seat=1, move_limit=50, render_mode="ansi")
        seat.reset(seed=1)
        _, reward, _, _, info = seat.step(seat.action_masks().argmin())
        assert reward == -0.01 and info["illegal"] and name in seat.render()
        assert gymnasium.make("Kartentisch-v1", name=name, render_mode="human").reset(seed=1)

        game = pyspiel.load_game("kartentisch_" + name.replace("-", "_"), {"players": 2})
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.chance_outcomes()[0][0])
        view = state.view(0)
        assert json.loads(state.observation_string(0)) == view.to_json()
        assert state.information_state_string(0) and state.observation_tensor(0)
        assert state.resample_from_infostate(0, lambda: 0.5).view(0) == view
        assert resampler(seed=1)(state, 0).history() == []
        assert ismcts(seed=1, think=None, simulations=3).choose(view) in view.legal_moves


def run(words, *more, typed="", code=0):
    done = subprocess.run(
        [*COMMAND, *words.split(), *more], input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == code, done.stderr
    return done.stdout


def terminal():
    assert run("--version").strip() and "simulate" in run("--help")
    run("play skat", code=1)
    run("play --no-such-flag", code=2)
    flags = "--players 3 --bots easy --name Mia --seed 1 --aid --option rounds=1 --save a.json"
    told = run(f"play biberbande {flags} --lang en", typed="help\nhint\n1\nsave\nquit\n")
    assert "Mia (A) draws a card." in told and "a.json" in told
    typed = "hilfe\ntipp\nspeichern b.json\nende\n"
    assert "b.json" in run("play --resume a.json --lang de", typed=typed)
    Path("old.json").write_bytes((HERE / "records" / "terminal.json").read_bytes())
    told = run("play --resume old.json --lang en", typed="signals\nsignale\ns1\nquit\n")
    assert "Mia (A) wants to play on pile 1." in told
    record = HERE / "records" / "biberbande.json"
    assert "Round 1 is over." in run("replay - --cards --lang en", typed=record.read_text())
    assert run("review --think 0.01 --lang de", record)
    has(json.loads(run("review --think 0.01 --json", record)), "decisions seats unit")
    flags = "--players 2 --games 2 --seed 1 --think 0.01 --workers 1 --move-limit 500 --json"
    flags += " --option rounds=1 --plot wins.png --bots"
    bots = f"{__file__}:Hasty,kartentisch.adapters.openspiel:ismcts"
    assert len(json.loads(run(f"simulate biberbande {flags}", bots))["rows"]) == 2
    assert Path("wins.png").stat().st_size
    run("simulate biberbande --workers 1 --bots", f"{__file__}:Broken", code=1)
    assert kt.replay(kt.read_record(Path("kartentisch-failure-1.json").read_bytes()))


LIMITS = {
    **dict.fromkeys(["message_bytes", "unread_bytes", "record_bytes"], 500_000),
    **dict.fromkeys(["message_brackets", "hello_seconds", "idle_seconds", "review_seconds"], 60),
    **dict.fromkeys(["commands_per_minute", "signals_per_minute", "nudges_per_minute"], 9999),
    **dict.fromkeys(["guesses_per_minute", "joins_per_minute", "tables_per_hour"], 9999),
    **dict.fromkeys(["sockets_per_address", "people_per_table", "sockets_per_device"], 50),
    **dict.fromkeys(["moves_per_game", "signals_per_game", "steps_per_table"], 9999),
    **dict.fromkeys(["waiting_hints", "waiting_reviews", "patience_seconds"], 600),
}
IDS = map(str, itertools.count())


def checked(data, kind):
    schema = {"$ref": f"#/$defs/{kind}", "$defs": SCHEMA["$defs"]}
    jsonschema.Draft202012Validator(schema).validate(data)
    return data


@contextmanager
def serving(by_variables):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "lan": [],  # the host decides, so that this listens on no other address
        "host": ["127.0.0.1"],
        "port": [port],
        "database": ["sqlite:///tables.sqlite3"],
        "public-url": [f"http://127.0.0.1:{port}/cards/"],
        "no-browser": [],
        "password": ["biscuit"],
        "allow-host": ["cards.example.org"],
        "trust-proxy": ["127.0.0.1"],
        "keep-days": [0],
        "workers": [1],
        "limit": [f"{name}={value}" for name, value in LIMITS.items()],
    }
    flags, variables = [], {}
    for name, values in settings.items():
        if by_variables:
            variable = "KARTENTISCH_" + name.upper().replace("-", "_")
            variables[variable] = " ".join(map(str, values)) or "true"
        else:
            flags += [f"--{name}={value}" for value in values] or [f"--{name}"]
    command = [*COMMAND, "serve", *flags] if flags else COMMAND
    with (
        subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE) as process,
        httpx.Client(base_url=settings["public-url"][0], trust_env=False, timeout=60) as http,
    ):
        try:
            assert str(http.base_url).encode() in process.stdout.readline()
            yield http
        finally:
            process.terminate()


class Device:
    def __init__(self, http, ticket, stack):
        self.ticket, self.person, self.heard = checked(ticket, "Ticket"), ticket["person"], []
        url = str(http.base_url).replace("http", "ws", 1) + "api/socket"
        self.socket = stack.enter_context(connect(url, proxy=None, max_queue=None))
        self.send(type="hello", protocol=1, code=ticket["code"], token=ticket["token"])
        self.until("state")

    def send(self, **message):
        self.socket.send(json.dumps(checked(message, "ClientMessage")))

    def until(self, *types):
        while True:
            message = checked(json.loads(self.socket.recv(60)), "ServerMessage")
            self.heard.append(message["type"])
            if message["type"] == "state":
                self.state, self.game = message, message["game"]
            if message["type"] in types:
                return message

    def sync(self):
        self.send(type="ping")
        self.until("pong")
        return self

    def do(self, type, refused=None, **fields):
        self.send(**{"type": type, "id": next(IDS), **fields})
        answer = self.until("done", "refused")
        assert answer.get("key") == refused, answer
        return answer


def server():
    with serving(by_variables=False) as http, ExitStack() as stack:
        code = an_evening(http, stack)
        assert "Copied" in run("backup copy.sqlite3 --database tables.sqlite3")
    with serving(by_variables=True) as http, ExitStack() as stack:
        assert http.post("api/find", json={"text": code}).json()["code"] == code
        a_remote_bot(http, stack)


def an_evening(http, stack):
    def post(path, **body):
        return http.post(path, json=body).raise_for_status().json()

    assert http.get("healthz", headers={"Host": "cards.example.org"}).status_code == 200
    assert checked(http.get("api/info").json(), "Info")["needs_password"]
    assert "<html" in http.get("").text
    wish = {"name": "Ann", "game": "biberbande", "password": "biscuit"}
    refusal = http.post("api/tables", json=wish | {"password": ""}).json()
    assert checked(refusal, "Refused")["key"] == "wrong_password"
    assert Device(http, post("api/tables", **wish, start="lesson"), stack).game["lesson"]
    assert Device(http, post("api/tables", **wish, start="quick", level="hard"), stack).game
    assert Device(http, post("api/tables", **wish, role="screen"), stack).game is None

    ann = Device(http, post("api/tables", **wish, options={"rounds": 2}), stack)
    code = ann.ticket["code"]
    found = checked(post("api/find", text=f" {code.lower()}."), "Summary")
    assert found["invitation"]["link"] == f"{http.base_url}#t={code}"
    assert "<svg" in http.get(f"api/tables/{code}/qr.svg").text
    ben = Device(http, post(f"api/tables/{code}/join", name="Ben", role="watcher"), stack)
    Device(http, post(f"api/tables/{code}/join", role="screen", bot=False), stack)
    ann.do("configure", game="biberbande", options={"rounds": 2}, first=ann.person)
    ann.do("add_person", name="Cleo")
    ann.do("add_bot", level="easy")
    ann.do("edit", person=ann.person, name="Anna", role="player", aid=True, hints=True, aloud=True)
    ann.do("edit", person=ann.state["table"]["people"][-1]["id"], level="medium")
    ann.do("adjust", pace="instant", locked=True, paused=False)
    ben.do("start", refused="not_host")
    ann.do("start")
    ben.do("nudge", person=ann.person)
    assert "nudged" in ann.sync().heard
    ben.do("ask_seat", person=ben.person, seat=2)
    ann.do("answer_seat", person=ben.person, granted=True)
    ann.do("mind", seat=1)
    ann.do("take_back", seat=1)
    while not ann.sync().game["result"]:
        for device in (ann, ben):
            act(device.sync())
    assert len(ann.game["sheet"]) == 2

    bearer = {"Authorization": f"Bearer {ann.ticket['token']}"}
    record = http.get(f"api/tables/{code}/games/1", headers=bearer)
    assert record.json()["names"] == ["Anna", "Cleo", "Ben"] and record.json()["date"]
    assert checked(http.post("api/replay", content=record.content).json(), "Replay")["is_over"]
    has(http.post("api/review", content=record.content).json(), "decisions seats unit")
    assert not ann.do("start", id="once", same_deal=True)["repeat"]
    assert ann.do("start", id="once", same_deal=True)["repeat"]
    ann.do("end")
    ann.do("make_host", person=ben.person)
    ben.do("remove", person=ann.person)
    return code


def act(device):
    you, game = device.state["you"], device.game
    position = {"seat": you["seat"], "version": game["version"]}
    if game["result"]:
        return
    if game["reveal"]:
        device.do("read", round=game["reveal"]["round"])
    elif game["looks"]:
        device.do("looked", **position)
    elif you["hand_to"] is not None:
        device.do("show", seat=you["hand_to"])
    elif moves := game["legal_moves"]:
        if you["seat"] == 0:
            assert device.do("hint", **position)["hint"]["move"] in moves
        device.do("play", move="knock" if "knock" in moves else moves[0], **position)


def a_remote_bot(http, stack):
    wish = {"name": "Ann", "game": "biberbande", "password": "biscuit", "options": {"rounds": 1}}
    ann = Device(http, http.post("api/tables", json=wish).json(), stack)
    ann.do("adjust", pace="instant")
    link = f"{http.base_url}#t={ann.ticket['code']}"
    flags = ["--bot", f"{__file__}:Hasty", "--name", "Robo", "--games", "1"]
    flags += ["--seed", "1", "--think", "0.01"]
    with subprocess.Popen([*COMMAND, "join", link, *flags], stdout=subprocess.DEVNULL) as bot:
        try:
            while len(ann.state["table"]["people"]) < 2:
                ann.until("state")
            assert ann.state["table"]["people"][1]["bot"] == "remote"
            ann.do("start")
            ann.do("mind", seat=0)
            while not ann.sync().game["result"]:
                time.sleep(0.05)
            assert bot.wait(60) == 0
        finally:
            bot.kill()


if __name__ == "__main__":
    {part.__name__: part for part in (library, adapters, terminal, server)}[sys.argv[1]]()
