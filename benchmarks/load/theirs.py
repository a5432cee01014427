"""Four seats at a boardgame.io match, speaking Socket.IO as its own client does."""

import asyncio
import contextlib
import json
import shutil
import subprocess
from pathlib import Path

import msgspec

from .driver import Table
from .processes import request, serving

VERSION = "0.50.2"

_FOR_FLAT_FILE = "node-persist@3.1.0"  # later ones hold each write back for up to a second
_GAME = Path(__file__).with_name("cards.cjs")
_SPACE = "/cards,"


class _Turn(msgspec.Struct):
    player: str = msgspec.field(name="currentPlayer")


class _State(msgspec.Struct):
    ctx: _Turn
    version: int = msgspec.field(name="_stateID")


class _Sync(msgspec.Struct):
    state: _State


def install(folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        raise SystemExit("The comparison needs Node.js and npm.")
    quietly = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline"]
    packages = [f"boardgame.io@{VERSION}", _FOR_FLAT_FILE]
    subprocess.run([npm, "install", "--prefix", str(folder), *quietly, *packages], check=True)
    shutil.copy(_GAME, folder)


def boardgame_io(
    port: int, installed: Path, store: Path | None = None
) -> contextlib.AbstractContextManager[int]:
    """In memory, or with its FlatFile store in that folder."""
    command = ["node", str(installed / _GAME.name), str(port)]
    return serving([*command, str(store)] if store else command, port, "/games")


class BoardgameTable(Table):
    def __init__(self, port: int, number: int) -> None:
        super().__init__(port, number)
        self._match = ""
        self._credentials: list[str] = []
        self._turn = 0

    async def sit_down(self) -> None:
        made = await asyncio.to_thread(request, self.port, "/games/cards/create", {"numPlayers": 4})
        self._match = made["matchID"]
        for seat in range(4):
            who = {"playerID": str(seat), "playerName": "Ann"}
            path = f"/games/cards/{self._match}/join"
            joined = await asyncio.to_thread(request, self.port, path, who)
            self._credentials.append(joined["playerCredentials"])
        for _ in range(4):  # only now, or in a store a connection could undo a join
            await self.connect("/socket.io/?EIO=4&transport=websocket")
        await self.until(lambda: min(self.versions) == 0)

    async def hear(self, seat: int, message: bytes) -> None:
        send = self.sockets[seat].send
        if message.startswith(b"42"):
            event = message[2 + len(_SPACE) :]
            kind, _, data, *_ = msgspec.json.decode(event, type=list[msgspec.Raw])
            if bytes(kind) == b'"update"':
                self._take(seat, msgspec.json.decode(data, type=_State))
            elif bytes(kind) == b'"sync"':
                self._take(seat, msgspec.json.decode(data, type=_Sync).state)
        elif message.startswith(b"40"):
            await send(_event("sync", self._match, str(seat), self._credentials[seat], 4))
        elif message.startswith(b"0"):
            await send(f"40{_SPACE}")
        elif message == b"2":
            await send("3")

    async def next_move(self) -> tuple[int, str]:
        seat = self._turn
        move = {"type": "lay", "args": [self.rng.randrange(4)], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self._credentials[seat]}}
        return seat, _event("update", action, self.versions[seat], self._match, str(seat))

    def _take(self, seat: int, state: _State) -> None:
        self.versions[seat], self._turn = state.version, int(state.ctx.player)


def _event(*parts: object) -> str:
    return f"42{_SPACE}{json.dumps(parts)}"
