"""Saves what users of this checkout could have stored: `python -m tests.released.save FOLDER`.

Run it once, on a release's commit. `test_released.py` then holds every later commit to the folder.
"""

import json
import pickle
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import kartentisch as kt
from tests.server.clients import Client, deal, gather, play_to_the_end
from tests.server.running import Server, free_port
from tests.web.visitors import HOST, Visitors, launch

DOCS = Path(__file__).parents[2] / "docs"
COMMAND = [sys.executable, "-m", "kartentisch"]
OPTIONS = {
    "biberbande": {"rounds": 1, "early_knock": True, "first": 1},
    "tap-the-stack": {"limit": 1, "sets": "stack", "first": 1},
    "tippi-toppi": {"tasks": 6, "talk": "free", "first": 1},
}


def write(path, data):
    path.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")


def save_protocol(folder):
    shutil.copy(DOCS / "protocol.schema.json", folder)
    keys = (DOCS / "protocol.md").read_text(encoding="utf-8").partition("| About | Keys |")[2]
    write(folder / "refusals.json", re.findall(r"`(\w+)`", keys))


def save_library(folder):
    from kartentisch.adapters.pettingzoo import env

    learning, pickled = {}, []
    for name, options in OPTIONS.items():
        game, bot = kt.new_game(name, 2, seed=7, **options), kt.bot("yardstick", seed=1)
        actions = list(map(str, env(name).moves))
        learning[name] = {"actions": actions, "features": game.view(1).features()}
        pickled.append((game.copy(), game.view(1), game.legal_moves(), game.view(1).to_json()))
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move[0])))
        write(folder / "records" / f"{name}.json", game.record())
    write(folder / "learning.json", learning)
    (folder / "games.pickle").write_bytes(pickle.dumps(pickled))
    flags = ["--name", "Mia", "--seed", "1", "--save", folder / "records" / "terminal.json"]
    subprocess.run([*COMMAND, "play", "tippi-toppi", *flags], input=b"1\nquit\n", check=True)


def lobby(server):
    ann, ben, cleo = gather(server, "tap-the-stack", people=3, bots=["hard"], limit=75)
    ann.do("edit", person=ben.person, name="Bénédicte 🦫", hints=True, aloud=True)
    ann.do("configure", first=ben.person)
    ann.do("remove", person=cleo.person)
    tv = Client(server, server.join(ann.code, "", role="screen"))
    ann.do("adjust", locked=True, pace="slow")
    ann.do("make_host", person=ben.person)
    return [ann, ben, tv]


def in_play(server, game, **options):
    clients, chance = deal(server, game, **options), random.Random(1)
    for _ in range(6):
        for client in clients:
            client.sync().act(chance)
    return clients


def between_rounds(server):
    ann, ben = gather(server, rounds=2)
    ann.do("add_person", name="Kim")
    ann.do("edit", person=ann.person, aid=True)
    ann.do("start")
    chance = random.Random(1)
    while not ben.sync().game["reveal"]:
        ben.act(chance) or ann.sync().act(chance)
    ben.do("read", round=1)
    return [ann, ben]


def on_the_clock(server):
    ann, ben = deal(server, "tippi-toppi", bots=["easy", "easy"], speed=True, tasks=20)
    ann.do("adjust", paused=True)
    ann.do("mind", seat=1)
    late = [Client(server, server.join(ann.code, name)) for name in ("Cleo", "Dora")]
    for seat, client in enumerate(late, 2):
        client.do("ask_seat", person=client.person, seat=seat)
    ann.do("answer_seat", person=late[0].person, granted=True)
    return [ann, ben, *late]


def finished(server):
    ann, ben = clients = deal(server, bots=["medium"], rounds=1)
    play_to_the_end(clients)
    ann.do("start", same_deal=True)
    ann.do("end")
    ann.do("configure", game="tippi-toppi", options={"tasks": 6})
    ann.do("start")
    ben.sync()
    play_to_the_end(clients)
    return clients


def in_a_lesson(server):
    ann = Client(server, server.create("tap-the-stack", start="lesson"))
    ann.do("adjust", pace="instant")
    ann.play(ann.game["lesson"]["move"])
    return [ann.until(lambda: ann.game["legal_moves"])]


def save_tables(folder, server):
    talking = in_play(server, "tippi-toppi", tasks=20)
    talking[0].sync().play("say want 2")
    tables = {
        "lobby": lobby(server),
        "biberbande": in_play(server, "biberbande", rounds=3),
        "tap-the-stack": in_play(server, "tap-the-stack"),
        "tippi-toppi": talking,
        "between rounds": between_rounds(server),
        "on the clock": on_the_clock(server),
        "finished": finished(server),
        "lesson": in_a_lesson(server),
    }
    seen = {
        name: [{"ticket": client.ticket, "state": client.again().state} for client in clients]
        for name, clients in tables.items()
    }
    write(folder / "tables.json", seen)
    for number in (1, 2, 3):
        record = tables["finished"][0].record(number).raise_for_status().json()
        write(folder / "records" / f"table-{number}.json", record)
    Client.close_all()


def save_browser(folder, server):
    with sync_playwright() as playwright:
        visitors = Visitors(launch(playwright), server)
        mia = visitors.player()
        for mia.home in (f"http://{HOST}:{server.port}/", visitors.home):
            mia.open_table("tippi-toppi", bots=1).deal()
            mia.tap("menu", "language:de", "theme:dark", "sound")
        [origin] = mia.context.storage_state()["origins"]
        write(folder / "browser.json", origin["localStorage"])


def main(folder):
    (folder / "records").mkdir(parents=True, exist_ok=True)
    save_protocol(folder)
    save_library(folder)
    port = free_port()
    flags = {"port": port, "public_url": f"http://{HOST}:{port}/cards/"}
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, **flags) as server:
        save_tables(folder, server)
        save_browser(folder, server)
        backup = ["backup", folder / "tables.sqlite3", "--database", server.database]
        subprocess.run([*COMMAND, *backup], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
