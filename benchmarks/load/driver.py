"""One driver for both servers: paced moves, timed until the last seat has its update."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import psutil
from websockets.asyncio.client import ClientConnection, connect

from .processes import HOST

SECONDS_A_MOVE = 2.0
_WARM_UP_SECONDS = 4.0
_SEATED_AT_ONCE = 8


class Table:
    """A table's sockets. A subclass speaks one server's protocol."""

    def __init__(self, port: int, number: int) -> None:
        self.port = port
        self.number = number
        self.rng = random.Random(number)
        self.sockets: list[ClientConnection] = []
        self.versions: list[int] = []
        self._readers: list[asyncio.Task[None]] = []
        self._news = asyncio.Event()

    async def sit_down(self) -> None:
        raise NotImplementedError

    async def hear(self, seat: int, message: bytes) -> None:
        """Keep `versions` up to date."""
        raise NotImplementedError

    async def next_move(self) -> tuple[int, str] | None:
        """A seat and its message, after whatever must come first. `None` on a bot's turn."""
        raise NotImplementedError

    async def connect(self, path: str) -> ClientConnection:
        url = f"ws://{HOST}:{self.port}{path}"
        socket = await connect(url, proxy=None, compression=None, ping_interval=None)
        self._readers.append(asyncio.create_task(self._read(len(self.sockets), socket)))
        self.sockets.append(socket)
        self.versions.append(-1)
        return socket

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(60):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def timed_move(self) -> float | None:
        if not (move := await self.next_move()):
            return None
        seat, message = move
        version, began = self.versions[seat], time.perf_counter()
        await self.sockets[seat].send(message)
        await self.until(lambda: min(self.versions) > version)
        return time.perf_counter() - began

    def leave(self) -> None:
        for reader, socket in zip(self._readers, self.sockets, strict=True):
            reader.cancel()
            socket.transport.abort()

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        while True:
            await self.hear(seat, await socket.recv(decode=False))
            self._news.set()


@dataclass
class Figures:
    latencies: list[float]
    seconds: float
    moves: int
    """Those of bots too."""
    cpu_seconds: float
    megabytes: float
    worker_cpu_seconds: float
    worker_megabytes: float

    @property
    def moves_per_cpu_second(self) -> float:
        return self.moves / self.cpu_seconds

    def milliseconds(self, share: float) -> float:
        """Within which that share of the moves reached the last seat."""
        return 1000 * self.latencies[int(share * len(self.latencies))]


async def drive(tables: Sequence[Table], pid: int, seconds: float) -> Figures:
    waiting = iter(tables)

    async def seat_tables() -> None:
        for table in waiting:
            await table.sit_down()

    await asyncio.gather(*(seat_tables() for _ in range(_SEATED_AT_ONCE)))
    begin = time.perf_counter() + _WARM_UP_SECONDS
    latencies: list[float] = []

    async def play(table: Table) -> None:
        due = begin - _WARM_UP_SECONDS + table.rng.uniform(0, SECONDS_A_MOVE)
        while due < begin + seconds:
            await asyncio.sleep(due - time.perf_counter())
            if (latency := await table.timed_move()) and due >= begin:
                latencies.append(latency)
            due += SECONDS_A_MOVE

    server = psutil.Process(pid)

    def reading() -> tuple[float, int, float, float]:
        workers = sum(sum(child.cpu_times()[:2]) for child in server.children())
        moves = sum(max(table.versions) for table in tables)
        return time.perf_counter(), moves, sum(server.cpu_times()[:2]), workers

    playing = asyncio.gather(*map(play, tables))
    await asyncio.sleep(_WARM_UP_SECONDS)
    before = reading()
    await asyncio.sleep(seconds)
    await playing
    took, moves, cpu, worker_cpu = (new - old for new, old in zip(reading(), before, strict=True))
    memory = server.memory_info().rss / 1e6
    worker_memory = sum(child.memory_info().rss for child in server.children()) / 1e6
    for table in tables:
        table.leave()
    return Figures(sorted(latencies), took, int(moves), cpu, memory, worker_cpu, worker_memory)
