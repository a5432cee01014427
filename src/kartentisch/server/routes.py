"""The HTTP routes of docs/protocol.md."""

import asyncio
import gzip
import io
from collections.abc import Callable
from functools import partial
from secrets import compare_digest
from typing import TypeVar

import msgspec
import segno
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from kartentisch.games.registry import SPECS
from kartentisch.protocol import bodies
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime import history
from kartentisch.runtime.codes import code_in, new_token
from kartentisch.runtime.live_table import LiveTable
from kartentisch.runtime.manager import TableManager
from kartentisch.runtime.ports import StoreDown
from kartentisch.runtime.session import device_of
from kartentisch.server import offers, studies
from kartentisch.server.addresses import Addresses
from kartentisch.server.quotas import Quotas, address_of
from kartentisch.server.replays import Replays
from kartentisch.server.wire import decode, json_response
from kartentisch.table import lobby, log, seating
from kartentisch.table.opening import opening
from kartentisch.table.state import Table
from kartentisch.table.tokens import digest_of

T = TypeVar("T")

_BODY_SECONDS = 60


class Routes:
    def __init__(
        self,
        manager: TableManager,
        addresses: Addresses,
        quotas: Quotas,
        replays: Replays,
        password: str | None,
    ) -> None:
        self._manager = manager
        self._limits = manager.limits
        self._store = manager.store
        self._addresses = addresses
        self._quotas = quotas
        self._replays = replays
        self._password = password

    def all(self) -> list[Route]:
        return [
            Route("/healthz", self._health),
            Route("/api/info", self._info),
            Route("/api/games/{name}/moves", self._moves),
            Route("/api/find", self._find, methods=["POST"]),
            Route("/api/tables", self._create, methods=["POST"]),
            Route("/api/tables/{code}/join", self._join, methods=["POST"]),
            Route("/api/tables/{code}/qr.svg", self._qr_code),
            Route("/api/tables/{code}/seat.svg", self._seat_code),
            Route("/api/tables/{code}/games", self._past_games),
            Route("/api/tables/{code}/games/{number}", self._record),
            Route("/api/replay", partial(self._study, studies.replay_of), methods=["POST"]),
            Route("/api/review", partial(self._study, studies.review_of), methods=["POST"]),
        ]

    async def _health(self, request: Request) -> Response:
        try:
            await self._store.check()
        except StoreDown:
            raise Refusal("not_stored") from None
        tables = self._manager.tables_in_memory
        return PlainTextResponse(f"ok\ntables in memory: {tables}\n")

    async def _info(self, request: Request) -> Response:
        return json_response(offers.info(needs_password=bool(self._password)))

    async def _moves(self, request: Request) -> Response:
        game = request.path_params["name"]
        require(game in SPECS, "not_found")
        return await _packed_response(request, offers.packed_moves(game))

    async def _find(self, request: Request) -> Response:
        table = (await self._table(request, (await self._read(request, bodies.Find)).text)).table
        summary = bodies.Summary(
            code=table.code,
            game=table.game,
            phase=table.phase,
            names=[player.label for player in table.players()],
            full=seating.is_full(table),
            locked=table.is_locked,
            invitation=self._invitation(request, table.code),
            used_at=table.used_at,
        )
        return json_response(summary)

    async def _create(self, request: Request) -> Response:
        manager, address = self._manager, address_of(request)
        body = await self._read(request, bodies.Create)
        if self._password:
            with self._quotas.guessing(address):
                fits = compare_digest(digest_of(body.password), digest_of(self._password))
                require(fits, "wrong_password")
        token, game = new_token(), lobby.chosen(body.game, body.options)
        who = body.name, body.role, digest_of(token)
        entries = opening(game, *who, body.start, body.level, manager.randomness, manager.limits)
        require(self._quotas.tables[address].take(), "too_many_tables")
        live = await manager.create(entries)
        return _ticket(live, token, entries)

    async def _join(self, request: Request) -> Response:
        body = await self._read(request, bodies.Join)
        live = await self._table(request, request.path_params["code"])
        require(self._quotas.joins[address_of(request)].take(), "too_fast")
        token = new_token()
        who = body.name, body.role, body.bot, digest_of(token)

        def join() -> list[log.Entry]:
            sponsor = live.table.device_with(digest_of(_token(request)))
            return seating.join(live.table, *who, self._limits, waits=body.wait, sponsor=sponsor)

        entries = await live.change(join)
        return _ticket(live, token, entries)

    async def _qr_code(self, request: Request) -> Response:
        code = code_in(request.path_params["code"])  # not looked up, so it confirms no guess
        if not code:
            raise Refusal("no_table")
        link = self._invitation(request, code).link
        svg = await asyncio.to_thread(_qr_svg, link)
        return Response(svg, 200, {"Cache-Control": "no-cache"}, "image/svg+xml")

    async def _seat_code(self, request: Request) -> Response:
        code = (await self._own_table(request)).code
        link = f"{self._invitation(request, code).link}&key={_token(request)}"
        svg = await asyncio.to_thread(_qr_svg, link)
        return Response(svg, 200, {"Cache-Control": "no-store"}, "image/svg+xml")

    async def _past_games(self, request: Request) -> Response:
        table = await self._own_table(request)
        before = _number(request.query_params.get("before", "")) or table.games + 1
        return json_response(msgspec.Raw(await history.summaries(table, self._store, before)))

    async def _record(self, request: Request) -> Response:
        table, number = await self._own_table(request), _number(request.path_params["number"])
        return json_response(msgspec.Raw(await history.record(table, self._store, number)))

    async def _own_table(self, request: Request) -> Table:
        """The table in the path, for somebody who has a token of it."""
        with self._quotas.guessing(address_of(request), has_token=True):
            live = await self._manager.get(code_in(request.path_params["code"]))
            device_of(live, _token(request))
        return live.table

    async def _study(self, study: studies.Study, request: Request) -> Response:
        address = address_of(request)
        with self._quotas.upload(address) as count:
            key = self._replays.ask(
                study, await _body(request, self._limits.record_bytes, count), address
            )
        patience = _number(request.query_params.get("wait", "")) or None
        if (ahead := await self._replays.wait(key, patience)) is not None:
            return json_response(bodies.Waiting(ahead), 202)
        packed = _takes_gzip(request)
        headers = {"Content-Encoding": "gzip"} if packed else None
        return StreamingResponse(
            self._replays.chunks(key, packed), 200, headers, "application/json"
        )

    async def _table(self, request: Request, typed: str) -> LiveTable:
        with self._quotas.guessing(address_of(request)):
            return await self._manager.get(code_in(typed))

    async def _read(self, request: Request, kind: type[T]) -> T:
        data = await _body(request, self._limits.message_bytes)
        return decode(data, msgspec.json.Decoder(kind), self._limits)

    def _invitation(self, request: Request, code: str) -> bodies.Invitation:
        asked = f"{request.scope['scheme']}://{request.headers['host']}/"
        return self._addresses.invitation(code, asked)


async def _body(request: Request, most: int, count: Callable[[int], object] = int) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                require(len(data) <= most, "too_large", most=most)
                count(len(chunk))
    except (ClientDisconnect, TimeoutError):
        raise Refusal("malformed", cause="it did not arrive whole") from None
    return bytes(data)


def _number(text: str) -> int:
    """0 for what is no whole number of a usual size."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _token(request: Request) -> str:
    return request.headers.get("authorization", "").rpartition(" ")[2]


def _ticket(live: LiveTable, token: str, entries: list[log.Entry]) -> Response:
    person = next(one.person for one in entries if isinstance(one, log.Joined) and one.digest)
    return json_response(bodies.Ticket(live.table.code, token, person))


def _takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


async def _packed_response(request: Request, packed: bytes) -> Response:
    if _takes_gzip(request):
        return Response(packed, 200, {"Content-Encoding": "gzip"}, "application/json")
    return Response(await asyncio.to_thread(gzip.decompress, packed), media_type="application/json")


def _qr_svg(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(link, error="m").save(svg, kind="svg", light="#fff", border=3, omitsize=True)
    return svg.getvalue()
