"""The HTTP routes of docs/protocol.md."""

import asyncio
import gzip
import io
from functools import cache
from importlib.metadata import version
from secrets import compare_digest
from typing import TypeVar

import msgspec
import segno
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from kartentisch.core.spec import Spec
from kartentisch.games.registry import SPECS
from kartentisch.server import bodies
from kartentisch.server.addresses import Addresses
from kartentisch.server.looking_back import LookingBack
from kartentisch.server.quotas import Quotas, address_of
from kartentisch.server.wire import decode, json_response
from kartentisch.tables import lobby, log, seating
from kartentisch.tables.codes import code_in, digest_of, new_token
from kartentisch.tables.commands import PROTOCOL
from kartentisch.tables.house import House
from kartentisch.tables.opening import opening
from kartentisch.tables.refusal import Refusal, require
from kartentisch.tables.room import Room
from kartentisch.tables.store import StoreDown
from kartentisch.tables.visit import device_of

T = TypeVar("T")

_BODY_SECONDS = 60


class Routes:
    def __init__(
        self,
        house: House,
        addresses: Addresses,
        quotas: Quotas,
        looking_back: LookingBack,
        password: str | None,
    ) -> None:
        self._house = house
        self._limits = house.limits
        self._addresses = addresses
        self._quotas = quotas
        self._looking_back = looking_back
        self._password = password

    def all(self) -> list[Route]:
        return [
            Route("/healthz", self._health),
            Route("/api/info", self._info),
            Route("/api/find", self._find, methods=["POST"]),
            Route("/api/tables", self._create, methods=["POST"]),
            Route("/api/tables/{code}/join", self._join, methods=["POST"]),
            Route("/api/tables/{code}/qr.svg", self._qr_code),
            Route("/api/tables/{code}/games/{number}", self._record),
            Route("/api/replay", self._replay, methods=["POST"]),
            Route("/api/review", self._review, methods=["POST"]),
        ]

    async def _health(self, request: Request) -> Response:
        try:
            await self._house.store.check()
        except StoreDown:
            raise Refusal("not_stored") from None
        tables = self._house.tables_in_memory
        return PlainTextResponse(f"ok\ntables in memory: {tables}\n")

    async def _info(self, request: Request) -> Response:
        return json_response(_info(needs_password=bool(self._password)))

    async def _find(self, request: Request) -> Response:
        table = (await self._room(request, (await self._read(request, bodies.Find)).text)).table
        summary = bodies.Summary(
            code=table.code,
            game=table.game,
            phase=table.phase,
            names=[player.label for player in table.players()],
            full=seating.is_full(table),
            locked=table.locked,
            invitation=self._invitation(request, table.code),
        )
        return json_response(summary)

    async def _create(self, request: Request) -> Response:
        house, address = self._house, address_of(request)
        body = await self._read(request, bodies.Create)
        if self._password:
            with self._quotas.guessing(address):
                fits = compare_digest(digest_of(body.password), digest_of(self._password))
                require(fits, "wrong_password")
        token, game = new_token(), lobby.chosen(body.game, body.options)
        who = body.name, body.role, digest_of(token)
        entries = opening(game, *who, body.start, body.level, house.luck, house.limits)
        require(self._quotas.tables[address].take(), "too_many_tables")
        room = await house.create(entries)
        return _ticket(room, token, entries)

    async def _join(self, request: Request) -> Response:
        body = await self._read(request, bodies.Join)
        room = await self._room(request, request.path_params["code"])
        require(self._quotas.joins[address_of(request)].take(), "too_fast")
        token = new_token()
        who = body.name, body.role, body.bot, digest_of(token)
        entries = await room.change(lambda: seating.join(room.table, *who, self._limits))
        return _ticket(room, token, entries)

    async def _qr_code(self, request: Request) -> Response:
        code = code_in(request.path_params["code"])  # not looked up, so it confirms no guess
        if not code:
            raise Refusal("no_table")
        link = self._invitation(request, code).link
        svg = await asyncio.to_thread(_qr_svg, link)
        return Response(svg, 200, {"Cache-Control": "no-cache"}, "image/svg+xml")

    async def _record(self, request: Request) -> Response:
        token = request.headers.get("authorization", "").rpartition(" ")[2]
        with self._quotas.guessing(address_of(request), has_token=True):
            room = await self._house.room(code_in(request.path_params["code"]))
            device_of(room, token)
        return json_response(room.table.record(request.path_params["number"]))

    async def _replay(self, request: Request) -> Response:
        data = await _body(request, self._limits.record_bytes)
        return await _packed_response(request, await self._looking_back.replay(data))

    async def _review(self, request: Request) -> Response:
        data = await _body(request, self._limits.record_bytes)
        return await _packed_response(request, await self._looking_back.review(data))

    async def _room(self, request: Request, typed: str) -> Room:
        with self._quotas.guessing(address_of(request)):
            return await self._house.room(code_in(typed))

    async def _read(self, request: Request, kind: type[T]) -> T:
        data = await _body(request, self._limits.message_bytes)
        return decode(data, msgspec.json.Decoder(kind), self._limits)

    def _invitation(self, request: Request, code: str) -> bodies.Invitation:
        asked = f"{request.scope['scheme']}://{request.headers['host']}/"
        return self._addresses.invitation(code, asked)


async def _body(request: Request, most: int) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                require(len(data) <= most, "too_large", most=most)
    except (ClientDisconnect, TimeoutError):
        raise Refusal("malformed", cause="it did not arrive whole") from None
    return bytes(data)


def _ticket(room: Room, token: str, entries: list[log.Entry]) -> Response:
    person = next(one.person for one in entries if isinstance(one, log.Joined) and one.digest)
    return json_response(bodies.Ticket(room.table.code, token, person))


async def _packed_response(request: Request, packed: bytes) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, 200, {"Content-Encoding": "gzip"}, "application/json")
    return Response(await asyncio.to_thread(gzip.decompress, packed), media_type="application/json")


def _qr_svg(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(link, error="m").save(svg, kind="svg", light="#fff", border=3, omitsize=True)
    return svg.getvalue()


@cache
def _info(needs_password: bool) -> bodies.Info:
    games = list(map(_offer, SPECS.values()))
    return bodies.Info(PROTOCOL, version("kartentisch"), needs_password, games)


def _offer(spec: Spec) -> bodies.GameOffer:
    def starts_a_clock(switch: str) -> bool:
        return spec.clock(spec.check(spec.players[0], {switch: True})[1]) is not None

    switches = [option.name for option in spec.options if option.default is False]
    return bodies.GameOffer(
        name=spec.name,
        title=spec.title,
        players=(spec.players[0], spec.players[-1]),
        options=spec.options,
        clock_options=list(filter(starts_a_clock, switches)),
        with_children=spec.with_children,
        cooperative=spec.cooperative,
        memory_game=spec.memory_game,
        difficulty=spec.difficulty,
        bot_wins=spec.bot_wins,
    )
