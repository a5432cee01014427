"""Four seats at a Kartentisch table. The tables take the games in turn."""

import asyncio
import json

import msgspec

from kartentisch import GAMES

from .driver import Table
from .processes import request


class _Game(msgspec.Struct):
    legal_moves: list[str]
    looks: list[object]
    reveal: dict[str, object] | None
    version: int = 0
    result: object = None


class _Message(msgspec.Struct):
    type: str
    game: _Game | None = None
    message: str = ""


_DECODER = msgspec.json.Decoder(_Message)


class KartentischTable(Table):
    def __init__(self, port: int, number: int, hard_bots: int = 0, changes: bool = True) -> None:
        super().__init__(port, number)
        self.changes = changes
        self._bots = hard_bots
        self._games: dict[int, _Game] = {}
        self._asked = self._answered = 0

    async def sit_down(self) -> None:
        body = {"name": "Ann", "game": GAMES[self.number % len(GAMES)]}
        tickets = [await asyncio.to_thread(request, self.port, "/api/tables", body)]
        join = f"/api/tables/{tickets[0]['code']}/join"
        for _ in range(3 - self._bots):
            tickets.append(await asyncio.to_thread(request, self.port, join, {"name": "Ben"}))
        for ticket in tickets:
            socket = await self.connect("/api/socket")
            hello = {"type": "hello", "protocol": 1, "changes": self.changes, **ticket}
            await socket.send(json.dumps(hello))
        for _ in range(self._bots):
            await self._ask(0, "add_bot", level="hard")
        await self._ask(0, "start")
        await self.until(lambda: min(self.versions) > 0)

    async def hear(self, seat: int, message: bytes) -> None:
        heard = _DECODER.decode(message)
        if heard.game:
            if heard.type == "changes":
                heard.game.version = heard.game.version or self.versions[seat]
                heard.game.result = heard.game.result or self._games[seat].result
            self._games[seat], self.versions[seat] = heard.game, heard.game.version
        elif heard.type == "done":
            self._answered += 1
        elif heard.type == "refused":
            print(f"refused at table {self.number}: {heard.message}")

    async def next_move(self) -> tuple[int, str] | None:
        games = self._games
        if games[0].result:
            await self._ask(0, "start")
        await self.until(lambda: len(set(self.versions)) == 1)
        asked_before = self._asked
        for seat in games:
            if reveal := games[seat].reveal:
                await self._ask(seat, "read", round=reveal["round"])
            if games[seat].looks:
                await self._ask(seat, "looked", seat=seat, version=games[seat].version)
        if self._asked > asked_before and not self._bots:
            await self.until(
                lambda: any(game.legal_moves or game.result for game in games.values())
            )
        for seat, game in games.items():
            if game.legal_moves:
                move = self.rng.choice(game.legal_moves)
                return seat, self._command("play", seat=seat, move=move, version=game.version)
        return None

    def _command(self, kind: str, **fields: object) -> str:
        self._asked += 1
        return json.dumps({"type": kind, "id": str(self._asked), **fields})

    async def _ask(self, by: int, kind: str, **fields: object) -> None:
        await self.sockets[by].send(self._command(kind, **fields))
        await self.until(lambda: self._answered == self._asked)
