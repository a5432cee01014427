"""uvicorn's HTTP connection, which by itself would wait for a client for ever.

A client has some seconds in hand. They run while the server waits for it, and each byte of a body
that it sends or takes earns some back. So any size gets through, but no trickle.
"""

import asyncio
import contextlib
import socket
from collections import Counter
from typing import ClassVar

import h11
from starlette.requests import HTTPConnection
from uvicorn.middleware.proxy_headers import _TrustedHosts
from uvicorn.protocols.http.h11_impl import H11Protocol

from kartentisch.limits import Limits
from kartentisch.server.quotas import address_of
from kartentisch.server.settings import Settings

_SLOWEST_BYTES_PER_SECOND = 1000
_LOOKS = 10
_UNSENT_BYTES = 65_536


class Connection(H11Protocol):
    limits: ClassVar[Limits]
    proxies: ClassVar[_TrustedHosts]
    open_from: ClassVar[Counter[str]]

    _address: str | None = None
    _unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._begin_afresh()
        self._look_later()
        # Or the system would take megabytes at once, and a slow reader would seem to have stopped.
        with contextlib.suppress(OSError, AttributeError):
            lowat = socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES
            transport.get_extra_info("socket").setsockopt(*lowat)
        if self.client and self.client[0] not in self.proxies:
            self._address = address_of(HTTPConnection({"type": "http", "client": self.client}))
            self.open_from[self._address] += 1
            if self.open_from[self._address] > self.limits.sockets_per_address:
                transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._let_go()
        super().handle_websocket_upgrade(event)

    def data_received(self, data: bytes) -> None:
        """Headers earn nothing, and neither does the body of a request that has its answer."""
        if self.transport.is_closing():  # Windows still hands over a read that was under way
            return
        cycle, had = self.cycle, len(self.cycle.body) if self.cycle else 0
        super().data_received(data)
        if self.cycle is not cycle:
            self._begin_afresh()
        elif cycle:
            self._earn(len(cycle.body) - had)

    def on_response_complete(self) -> None:
        self._begin_afresh()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._begin_afresh()
        super().resume_writing()

    def _look_later(self) -> None:
        self._timer = self.loop.call_later(self.limits.request_seconds / _LOOKS, self._look)

    def _look(self) -> None:
        """Looks are counted, not the clock's seconds: a server that was held up blames nobody."""
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        self._earn(max(0, before - self._unsent))
        if self._unsent or self._is_waiting_to_read():
            self._seconds -= self.limits.request_seconds / _LOOKS
        if self._seconds < 0:
            self.transport.abort()
        else:
            self._look_later()

    def _is_waiting_to_read(self) -> bool:
        is_held_back = self.flow.read_paused or self.conn.they_are_waiting_for_100_continue
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and not is_held_back

    def _begin_afresh(self) -> None:
        self._seconds: float = self.limits.request_seconds

    def _earn(self, count: int) -> None:
        earned = count / _SLOWEST_BYTES_PER_SECOND
        self._seconds = min(self._seconds + earned, self.limits.request_seconds)

    def _let_go(self) -> None:
        self._timer.cancel()
        address, self._address = self._address, None
        if address is not None:
            self.open_from[address] -= 1
            if not self.open_from[address]:
                del self.open_from[address]


def connection_class(settings: Settings) -> type[Connection]:
    """uvicorn takes a class, and so the settings have to be part of it."""
    proxies = _TrustedHosts(list(settings.trusted_proxies))
    shared = {"limits": settings.limits, "proxies": proxies, "open_from": Counter()}
    return type("Connection", (Connection,), shared)
