"""The socket of docs/protocol.md: a hello, then one answer to each message."""

import asyncio
import logging
import traceback

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from kartentisch.core.errors import IllegalMove
from kartentisch.server.quotas import Quotas, address_of
from kartentisch.server.transport import EXTENSION, Line
from kartentisch.server.wire import decode, id_in, refused
from kartentisch.tables.commands import ClientMessage, Hello, Ping
from kartentisch.tables.house import House
from kartentisch.tables.limits import Allowance
from kartentisch.tables.messages import Pong, ServerMessage
from kartentisch.tables.refusal import Refusal, require
from kartentisch.tables.states import encode
from kartentisch.tables.visit import Visit

_DECODER: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
_MAY_PASS = ("not_stored", "too_many_sockets", "too_many_guesses", "too_fast", "hello_late")
_POLICY_VIOLATION, _TRY_AGAIN_LATER = 1008, 1013
_FLOOD = 1000
"""A client that is refused so often within a minute is hung up on."""

logger = logging.getLogger(__name__)


class Conversation:
    def __init__(self, socket: WebSocket, house: House, quotas: Quotas) -> None:
        self._socket = socket
        self._line: Line = socket.scope["extensions"][EXTENSION]
        self._house = house
        self._limits = house.limits
        self._quotas = quotas
        self._allowance = Allowance(house.limits.commands_per_minute)
        self._warnings = Allowance(_FLOOD)

    async def hold(self) -> None:
        await self._socket.accept()
        address = address_of(self._socket)
        try:
            with self._quotas.socket(address):
                visit = await self._greet(address)
                try:
                    while True:
                        await self._answer(visit, await self._receive())
                finally:
                    visit.end()
        except Refusal as refusal:
            self._turn_away(refusal)
        except WebSocketDisconnect:
            pass

    async def _greet(self, address: str) -> Visit:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                hello = decode(await self._receive(), _DECODER, self._limits)
        except TimeoutError:
            raise Refusal("hello_late") from None
        if not isinstance(hello, Hello):
            raise Refusal("hello_first")
        with self._quotas.guessing(address, has_token=True):
            return await Visit.begin(self._house, hello, self._line.send_now, self._turn_away)

    async def _receive(self) -> bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text: str | None = message.get("text")
        return message["bytes"] if text is None else text.encode()

    async def _answer(self, visit: Visit, data: bytes) -> None:
        try:
            self._line.send_now(encode(await self._reply(visit, data)))
            return
        except (Refusal, IllegalMove) as error:
            answer = refused(error, id_in(data))
        except Exception as error:
            # Where, but not the error's text: that could name a hidden card.
            where = "".join(traceback.format_tb(error.__traceback__))
            logger.error("A command failed with %s\n%s", type(error).__name__, where)
            answer = refused(Refusal("server_error"), id_in(data))
        self._line.send_now(encode(answer))
        require(self._warnings.take(), "too_fast")
        await asyncio.sleep(0)  # a flood of refusals must not hold up other tables

    async def _reply(self, visit: Visit, data: bytes) -> ServerMessage:
        require(self._allowance.take(), "too_fast")
        message = decode(data, _DECODER, self._limits)
        if isinstance(message, Ping):
            return Pong()
        if isinstance(message, Hello):
            raise Refusal("hello_first")
        return await visit.answer(message, self._allowance)

    def _turn_away(self, refusal: Refusal) -> None:
        final = refusal.key not in _MAY_PASS
        self._line.send_now(encode(refused(refusal, final=final)))
        self._line.hang_up(_POLICY_VIOLATION if final else _TRY_AGAIN_LATER)
