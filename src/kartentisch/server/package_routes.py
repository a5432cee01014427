"""What the page needs of a game from another package, since it was built without that."""

import zlib

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kartentisch.games.registry import SPECS
from kartentisch.protocol.bodies import Dress
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.server.wire import PRIVATE, json_response
from kartentisch.tabletop.rules import LANGUAGES
from kartentisch.tabletop.spec import PlainSpec
from kartentisch.tabletop.words import catalogue_of

_CARD = (
    '<g transform="rotate({} 160 290)"><rect x="120" y="44" width="80" height="112" rx="9" '
    'fill="#fffaf0" stroke="#0003"/><path transform="translate(160 100)" fill="{}" d="{}"/></g>'
)
_PIPS = (
    ("#c62828", "M0 22C-36-2-19-30 0-13 19-30 36-2 0 22Z"),
    ("#2b2b3a", "M0-22C36 2 16 22 3 10L8 24H-8L-3 10C-16 22-36 2 0-22Z"),
    ("#c62828", "M0-24 18 0 0 24-18 0Z"),
)


def routes() -> list[Route]:
    return [
        Route("/api/games/{name}/words/{language}", _words),
        Route("/api/games/{name}/dress", _dress),
        Route("/api/games/{name}/cover.svg", _cover),
        Route("/api/games/{name}/board.js", _board),
    ]


def _spec(request: Request) -> PlainSpec:
    spec = SPECS.get(request.path_params["name"])
    if not isinstance(spec, PlainSpec):
        raise Refusal("not_found")
    return spec


async def _words(request: Request) -> Response:
    spec, language = _spec(request), request.path_params["language"]
    require(language in LANGUAGES, "not_found")
    return json_response({spec.name: catalogue_of(spec.box, language)})


async def _dress(request: Request) -> Response:
    rules = _spec(request).box.rules
    pictures = {name: it for name, it in rules.pictures.items() if name != "cover"}
    return json_response(Dress(pictures, rules.board is not None))


async def _cover(request: Request) -> Response:
    """By default three cards, on a cloth whose colour tells two such games apart."""
    spec = _spec(request)
    hue = zlib.crc32(spec.name.encode()) % 360
    cards = "".join(_CARD.format(18 * (at - 1), *pip) for at, pip in enumerate(_PIPS))
    usual = f'<rect width="320" height="200" fill="hsl({hue},45%,38%)"/>{cards}'
    drawing = spec.box.rules.pictures.get("cover", usual)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 200">{drawing}</svg>'
    return Response(svg, headers=PRIVATE, media_type="image/svg+xml")


async def _board(request: Request) -> Response:
    script = _spec(request).box.rules.board
    require(script is not None, "not_found")
    return Response(script, headers=PRIVATE, media_type="text/javascript")
