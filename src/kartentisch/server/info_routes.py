"""The HTTP routes that tell of the server and its games."""

import asyncio
import gzip
from functools import cache
from importlib.metadata import version

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from kartentisch.games.registry import SPECS
from kartentisch.protocol.bodies import Info
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.refusal import require
from kartentisch.server import offers, package_routes
from kartentisch.server.addresses import Addresses
from kartentisch.server.files import page_version
from kartentisch.server.parts import Parts
from kartentisch.server.requests import page_asked, takes_gzip
from kartentisch.server.routes import Routes
from kartentisch.server.wire import PRIVATE, json_response


class InfoRoutes(Routes):
    def __init__(self, parts: Parts, addresses: Addresses) -> None:
        super().__init__(parts)
        self._addresses = addresses

    def all(self) -> list[Route]:
        return [
            Route("/healthz", self._health),
            Route("/api/info", self._info),
            Route("/api/games/{name}/moves", self._moves),
            *package_routes.routes(),
        ]

    async def _health(self, request: Request) -> Response:
        await self._manager.store.check()
        return PlainTextResponse(f"ok\ntables in memory: {len(self._manager.tables)}\n")

    async def _info(self, request: Request) -> Response:
        asked, client, server = page_asked(request), request.client, request.scope["server"]
        self._addresses.note_visit(asked, is_this_computer=not client or client.host == server[0])
        info = msgspec.structs.replace(
            _of_this_release(),
            needs_password=self._admission.needs_password,
            instance=self._addresses.instance,
            lasting_page=self._addresses.lasting_page(asked),
        )
        if not takes_gzip(request):
            return json_response(info)
        headers = PRIVATE | {"Content-Encoding": "gzip"}
        return Response(gzip.compress(encode(info)), 200, headers, "application/json")

    async def _moves(self, request: Request) -> Response:
        game = request.path_params["name"]
        require(game in SPECS, "not_found")
        packed = _packed_moves(game)
        if takes_gzip(request):
            return Response(packed, 200, {"Content-Encoding": "gzip"}, "application/json")
        plain = await asyncio.to_thread(gzip.decompress, packed)
        return Response(plain, media_type="application/json")


@cache
def _of_this_release() -> Info:
    return offers.info(version("kartentisch"), page_version())


@cache
def _packed_moves(game: str) -> bytes:
    return gzip.compress(offers.moves(game))
