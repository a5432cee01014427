"""Kills the server at random moments under play, then checks each record against the answers."""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

import kartentisch as kt
from kartentisch.games.registry import SPECS

from .processes import HOST, free_port, keep_bytecode, request, serve_flags

BOTS_BY_TABLE = (0, 0, 0, 0, 0, 0, 1, 2)

# The next server does its imports while this one is still alive.
_ON_CUE = """
import os, kartentisch.cli.main, kartentisch.cli.serve
if os.read(0, 1):
    kartentisch.cli.main.main()
"""


@dataclass
class Soak:
    port: int
    rng: random.Random
    counts: Counter[str] = field(default_factory=Counter)
    is_up: asyncio.Event = field(default_factory=asyncio.Event)
    has_moved: asyncio.Event = field(default_factory=asyncio.Event)
    is_ending: bool = False
    family: str = ""


class Player:
    """Plays one seat like the page: reconnects, and resends a command that got no answer."""

    def __init__(self, soak: Soak, ticket: dict[str, Any], bots: int, options: object) -> None:
        self.ticket = ticket
        self._options = options
        self.answered: list[str] = []
        self._soak = soak
        self._bots = bots
        self._ids = itertools.count()
        self._unanswered: dict[str, Any] | None = None
        self._version = 0

    async def play(self) -> None:
        url = f"ws://{HOST}:{self._soak.port}/api/socket"
        while True:
            await self._soak.is_up.wait()
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(url, proxy=None) as socket:
                    return await self._converse(socket)
            await asyncio.sleep(0.01)

    async def _converse(self, socket: ClientConnection) -> None:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, **self.ticket}))
        state = json.loads(await socket.recv())
        if (state["game"] or {"version": 0})["version"] < self._version:
            self._soak.counts["seen and then taken back"] += 1
        if self._unanswered:
            self._soak.counts["resent"] += 1
            await socket.send(json.dumps(self._unanswered))
        while self._unanswered or state["table"]["phase"] != "over":
            if not self._unanswered and (command := self._command(state)):
                self._unanswered = command | {"id": str(next(self._ids))}
                await socket.send(json.dumps(self._unanswered))
            message = json.loads(await socket.recv())
            if message["type"] == "state":
                state = message
                self._version = state["game"]["version"] if state["game"] else 0
            else:
                self._note(message)

    def _note(self, answer: dict[str, Any]) -> None:
        command, self._unanswered = self._unanswered, None
        assert command and answer["id"] == command["id"], answer
        if answer["type"] == "done" and command["type"] == "play":
            self.answered.append(command["move"])
            self._soak.counts["stored before the kill"] += answer["repeat"]
            self._soak.has_moved.set()

    def _command(self, state: dict[str, Any]) -> dict[str, Any] | None:
        table, game, seat = state["table"], state["game"], state["you"]["seat"]
        if not game:
            if self.ticket["person"] != 1:
                return None
            if table["options"] != self._options:
                return {"type": "configure", "options": self._options}
            if table["pace"] != "instant":
                return {"type": "adjust", "pace": "instant"}
            return {"type": "add_bot" if len(table["people"]) < 2 + self._bots else "start"}
        if game["reveal"]:
            return {"type": "read", "round": game["reveal"]["round"]}
        if game["looks"]:
            return {"type": "looked", "seat": seat, "version": game["version"]}
        moves = [move for move in game["legal_moves"] if move != "pickup"] or game["legal_moves"]
        if not moves:
            return None
        move = self._soak.rng.choice(moves)
        return {"type": "play", "seat": seat, "move": move, "version": game["version"]}


def setups() -> Iterator[dict[str, Any]]:
    """Each game, short, and with each of its switches on."""
    for spec in SPECS.values():
        switches = [{option.name: True} for option in spec.options if option.default is False]
        for more in [{}, *switches]:
            yield {"game": spec.name, "options": {**spec.with_children, **more}}


def found_family(port: int) -> str:
    return str(request(port, "/api/families", {"name": "Soak", "founder": "Ann"})["token"])


async def check_book(soak: Soak) -> None:
    """Each of the family's games must stand in its book, once."""
    counts = soak.counts
    for _ in range(100 if soak.family else 0):  # a table reports within a few seconds
        games = request(soak.port, "/api/family/book", token=soak.family)["games"]
        counts["wrong in the book"] = abs(games - counts["games of a family"])
        if not counts["wrong in the book"]:
            return
        await asyncio.sleep(0.1)


def open_table(soak: Soak, setup: dict[str, Any], bots: int) -> list[Player]:
    """It blocks the event loop, so that no kill comes in between."""
    if soak.rng.random() < 0.5:
        host = request(soak.port, "/api/tables", {"name": "Ann", **setup})
    else:
        soak.family = soak.family or found_family(soak.port)
        wish = {"game": setup["game"], "members": [1]}
        host = request(soak.port, "/api/family/tables", wish, soak.family)
        soak.counts["games of a family"] += 1
    guest = request(soak.port, f"/api/tables/{host['code']}/join", {"name": "Ben"})
    return [Player(soak, ticket, bots, setup["options"]) for ticket in (host, guest)]


def check(soak: Soak, players: list[Player]) -> None:
    ticket, counts = players[0].ticket, soak.counts
    record = request(soak.port, f"/api/tables/{ticket['code']}/games/1", token=ticket["token"])
    counts["games"] += 1
    counts["unfinished"] += not kt.replay(record).is_over
    counts["bots' moves"] += sum(seat not in (0, 1, None) for seat, _ in record["moves"])
    for seat, player in enumerate(players):
        stored = [move for mover, move in record["moves"] if mover == seat]
        counts["answered moves"] += len(player.answered)
        counts["lost"] += (Counter(player.answered) - Counter(stored)).total()
        counts["made twice"] += (Counter(stored) - Counter(player.answered)).total()
        counts["out of order"] += stored != player.answered


async def run(soak: Soak, kills: int, database: object) -> None:
    servers: list[asyncio.subprocess.Process] = []
    played: list[list[Player]] = []
    games = list(setups())

    async def stand_by() -> None:
        flags, pipe = serve_flags(soak.port, database), asyncio.subprocess.PIPE
        start = asyncio.create_subprocess_exec
        servers.append(await start(sys.executable, "-c", _ON_CUE, *flags, stdin=pipe, stdout=pipe))

    async def come_up() -> None:
        server = servers[0]
        assert server.stdin and server.stdout
        server.stdin.write(b"\n")
        assert await server.stdout.readline(), "the server did not start"
        await stand_by()
        soak.has_moved.clear()
        soak.is_up.set()

    async def keep_playing(bots: int) -> None:
        for setup in itertools.cycle(soak.rng.sample(games, len(games))):
            while not soak.is_up.is_set():
                await soak.is_up.wait()
            if soak.is_ending:
                return
            played.append(open_table(soak, setup, bots))
            await asyncio.gather(*(player.play() for player in played[-1]))

    try:
        await stand_by()
        await come_up()
        async with asyncio.TaskGroup() as group:
            for bots in BOTS_BY_TABLE:
                group.create_task(keep_playing(bots))
            for kill in range(1, kills + 1):
                await soak.has_moved.wait()
                await asyncio.sleep(soak.rng.uniform(0, 0.1 if kill % 10 else 1.5))
                soak.is_up.clear()
                victim = servers.pop(0)
                victim.kill()
                await victim.wait()
                soak.counts["kills"] += 1
                await come_up()
            soak.is_ending = True
        for players in played:
            check(soak, players)
        await check_book(soak)
    finally:
        for server in servers:
            server.kill()
            await server.wait()


def main() -> None:
    parser = argparse.ArgumentParser("scripts/soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", help="by default, a new SQLite file")
    args = parser.parse_args()
    soak, began = Soak(free_port(), random.Random(args.seed)), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        keep_bytecode(folder)
        work = run(soak, args.kills, args.database or Path(folder, "tables.sqlite3"))
        asyncio.run(asyncio.wait_for(work, 120 + 5 * args.kills))
    faults = ["lost", "made twice", "out of order", "seen and then taken back", "unfinished"]
    faults.append("wrong in the book")
    facts = ("kills", "games", "answered moves", "bots' moves", "resent", "stored before the kill")
    for name in (*facts, "games of a family", *faults):
        print(f"{soak.counts[name]:>7,} {name}")
    print(f"{time.monotonic() - began:>7.0f} seconds")
    sys.exit(any(soak.counts[name] for name in faults))


if __name__ == "__main__":
    main()
