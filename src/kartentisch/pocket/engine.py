"""The server's routes with no server: requests and a socket's messages arrive as calls."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from starlette.types import Message

from kartentisch.core.nesting import is_too_deep
from kartentisch.limits import Limits
from kartentisch.pocket.family_store import ShelfFamilyStore
from kartentisch.pocket.shelf import Shelf
from kartentisch.pocket.store import ShelfStore
from kartentisch.pocket.upgrading import upgrade
from kartentisch.protocol.bodies import Invitation
from kartentisch.protocol.refusal import Refusal
from kartentisch.runtime.bot_runner import POCKET_THINK_SECONDS, WorkerBotRunner
from kartentisch.runtime.bus import Bus
from kartentisch.runtime.codes import new_token
from kartentisch.runtime.manager import TableManager
from kartentisch.runtime.ports import StoreDown
from kartentisch.runtime.randomness import SystemRandomness
from kartentisch.runtime.workers import Workers
from kartentisch.server.api import api
from kartentisch.server.exposure import Exposure
from kartentisch.server.parts import Parts
from kartentisch.server.replays import Replays
from kartentisch.server.settings import Settings
from kartentisch.server.sockets import EXTENSION
from kartentisch.server.wire import refusal_response

_DRAWING_SECONDS = 0.7


class Engine:
    def __init__(self, shelf: Shelf, workers: Workers) -> None:
        limits = Limits()
        bots = _Bots(workers, limits, POCKET_THINK_SECONDS)
        stores = ShelfStore(shelf), ShelfFamilyStore(shelf)
        manager = TableManager(*stores, Bus(), limits, SystemRandomness(), bots)
        parts = Parts(manager, _ThisDevice(), Exposure(new_token()))
        self._app = api(parts, Replays(limits, workers, workers), workers)
        self._opening = asyncio.ensure_future(_open(shelf, manager))

    async def respond(self, method: str, route: str, token: str, body: bytes) -> tuple[int, bytes]:
        """The status and body of the answer."""
        if route.partition("?")[0].endswith("/import") and _is_endlessly_nested(body):
            refusal = refusal_response(Refusal("not_a_family"))
            return refusal.status_code, bytes(refusal.body)
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            sent.append(message)

        await asyncio.shield(self._opening)
        await self._app(_scope("http", route, token, method=method), receive, send)
        return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)

    async def converse(self, socket: "Socket", route: str) -> None:
        """Until either side hangs up."""

        async def accept(message: Message) -> None:
            """All else is sent through the outlet."""

        await asyncio.shield(self._opening)
        scope = _scope("websocket", route, extensions={EXTENSION: socket})
        await self._app(scope, socket.arrived.get, accept)


def _is_endlessly_nested(file: bytes) -> bool:
    """A server reads a family's file piece by piece, and relies on `RecursionError`."""
    text = file.decode(json.detect_encoding(file), "ignore")
    return text.lstrip().startswith("{") and is_too_deep(text)


async def _open(shelf: Shelf, manager: TableManager) -> None:
    """While the storage is full, the page says so, and this tries again."""
    while True:
        try:
            await upgrade(shelf)
        except StoreDown:
            await asyncio.sleep(1)
        else:
            return manager.open(Settings.keep_days)


class Socket:
    """A page's connection. In both directions, an empty text hangs up."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self.arrived: asyncio.Queue[Message] = asyncio.Queue()
        self.arrived.put_nowait({"type": "websocket.connect"})

    def receive(self, text: str) -> None:
        kind = "websocket.receive" if text else "websocket.disconnect"
        self.arrived.put_nowait({"type": kind, "text": text, "code": 1000})

    def send_now(self, text: bytes) -> None:
        self._send(text.decode())

    def hang_up(self, code: int) -> None:
        self._send("")
        self.receive("")


class _Bots(WorkerBotRunner):
    def warm_up(self) -> None:
        """Once the page has drawn the table, which a second Python's start would slow down."""
        asyncio.get_running_loop().call_later(_DRAWING_SECONDS, super().warm_up)


class _ThisDevice:
    """Implements `server.parts.Links`, where a link leads nowhere else."""

    def links(self, fragment: str, asked: str) -> Invitation:
        return Invitation(f"#{fragment}", "computer", [], far_link=None, shared=False)

    async def qr_code(self, link: str) -> bytes:
        raise Refusal("not_found")


def _scope(kind: str, route: str, token: str = "", **more: object) -> dict[str, Any]:
    path, _, query = route.partition("?")
    return {
        "type": kind,
        "asgi": {"spec_version": "2.4"},  # so that a stream does not listen for a lost client
        "scheme": "https",
        "path": f"/api/{path}",
        "query_string": query.encode(),
        "headers": [(b"host", b"localhost"), (b"authorization", token.encode())],
        **more,
    }
