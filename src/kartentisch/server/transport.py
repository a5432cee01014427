"""uvicorn's WebSocket, with a way to send that never waits.

A table tells all its sockets in one go, with no task for each. What one turn of the event loop has
for a socket is written together. A client that does not read is dropped once its buffer is full.
"""

import asyncio
import contextlib
import socket
from typing import Any, ClassVar

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import State

from kartentisch.server.rounds import Rounds
from kartentisch.server.sockets import EXTENSION

_SYSTEM_BUFFER_BYTES = 65_536
_GOODBYE_SECONDS = 2


class Transport(WebSocketsSansIOProtocol):
    unread_bytes: ClassVar[int]
    rounds: ClassVar[Rounds]
    unsent: ClassVar[dict["Transport", bytes]]
    """Of all the server's sockets."""
    _was_heard = False

    def send_now(self, text: bytes) -> None:
        unsent = self.unsent
        if not unsent:
            self.loop.call_soon(self._write_unsent)
        # It goes to the end of the line, so that an answer follows everybody's state.
        unsent[self] = unsent.pop(self, b"") + _head_of_text_frame(len(text)) + text

    def hang_up(self, code: int) -> None:
        self._write_unsent()
        if self._is_open():
            self.conn.send_close(code)
            self.transport.writelines(self.conn.data_to_send())
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            self.close_timer = self.loop.call_later(_GOODBYE_SECONDS, self.transport.abort)

    def shutdown(self) -> None:
        self._write_unsent()
        super().shutdown()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(high=self.unread_bytes)
        with contextlib.suppress(OSError):
            raw = transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)

    def data_received(self, data: bytes) -> None:
        self._was_heard = True
        if self.handshake_complete:
            self.rounds.add(self._read, data)
        else:
            self._read(data)

    def eof_received(self) -> None:
        self.rounds.finish(self._read)

    def handle_text(self, event: Frame) -> None:
        """uvicorn stops reading after every message. That is needless unless one waits already."""
        data = bytes(event.data)
        if event.fin and data.isascii() and self.queue.empty() and not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "bytes": data})
        else:
            super().handle_text(event)

    def handle_pong(self, event: Frame) -> None:
        self._was_heard = False
        super().handle_pong(event)

    def send_keepalive_ping(self) -> None:
        """A client that has just spoken is alive."""
        was_heard, self._was_heard = self._was_heard, False
        if was_heard:
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def pause_writing(self) -> None:
        self.transport.abort()

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[EXTENSION] = self
        await super().run_asgi()

    def _read(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        try:
            super().data_received(data)
        except Exception:
            self.transport.abort()  # asyncio would, but a round reads from a timer
            raise

    def _write_unsent(self) -> None:
        unsent = self.unsent.copy()
        self.unsent.clear()
        for one, frames in unsent.items():
            if one._is_open():
                one.transport.write(frames)

    def _is_open(self) -> bool:
        is_closing = self.close_sent or self.transport.is_closing()
        return self.conn.state is State.OPEN and not is_closing


def _head_of_text_frame(length: int) -> bytes:
    """RFC 6455, section 5.2."""
    if length < 126:
        return bytes((0x81, length))
    return (
        b"\x81\x7e" + length.to_bytes(2) if length < 1 << 16 else b"\x81\x7f" + length.to_bytes(8)
    )


def transport_class(unread_bytes: int) -> type[Transport]:
    """uvicorn takes a class, and so what its sockets share has to be part of it."""
    shared = {"unread_bytes": unread_bytes, "rounds": Rounds(), "unsent": {}}
    return type("Transport", (Transport,), shared)
