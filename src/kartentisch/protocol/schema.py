"""The protocol's JSON Schema. `python -m kartentisch.protocol.schema` prints it."""

import json
from typing import Any

import msgspec

from kartentisch.analysis.findings import Review
from kartentisch.core.events import Event
from kartentisch.core.move import Move, fields_of
from kartentisch.core.screen import Screen
from kartentisch.core.spec import Spec
from kartentisch.games.loading import new_game
from kartentisch.games.registry import OWN_GAMES, spec_of
from kartentisch.protocol import bodies, discover, facts, family, family_commands, news, owner
from kartentisch.protocol.commands import PROTOCOL, ClientMessage
from kartentisch.protocol.messages import ServerMessage
from kartentisch.tabletop.view import PlainScreen

_BODIES = (
    *(bodies.Info, bodies.Create, bodies.Join, bodies.Ticket),
    *(bodies.Find, bodies.Summary, bodies.Replay, bodies.MoveInfo, bodies.PastGame, Review),
    *(bodies.Waiting, family.Home, family.Book, family.Key, family.Pairing, facts.SavedFamily),
    *(family_commands.Found, family_commands.Redeem, family_commands.Open, family_commands.Sit),
    *(owner.Computer, owner.GrownUp, owner.LetBackIn, owner.WayBackIn),
    *(bodies.Reviewing, family.Merged, family.FamilyTables, family.LinkPreview),
    *(bodies.FindSeats, bodies.Seats, news.Watch, news.News),
    *(discover.Attempt, discover.PuzzleState, discover.Journey, discover.AskDaily),
    *(discover.DailyState, discover.AskAlbum, discover.Album, bodies.Dress),
)
_JSON_TYPES = {bool: "boolean", int: "integer", str: "string", type(None): "null"}


def schema() -> dict[str, Any]:
    """Events, and each game's screen and move, are listed beside the fields that carry them."""
    specs = list(map(spec_of, OWN_GAMES))
    screens = [type(new_game(it.name, it.players[0]).view(None).screen()) for it in specs]
    (sent, received, for_a_family, for_the_owner, *_), types = msgspec.json.schema_components(
        [
            ClientMessage,
            ServerMessage,
            family_commands.FamilyCommand,
            owner.OwnerCommand,
            *_BODIES,
            Event,
            Screen,
            *screens,
            PlainScreen,
        ],
        schema_hook=_as_notation,
    )
    moves = {type(spec.notation.moves[0]).__name__: _move(spec) for spec in specs}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Kartentisch protocol, version {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {
            "ClientMessage": sent,
            "ServerMessage": received,
            "FamilyCommand": for_a_family,
            "OwnerCommand": for_the_owner,
            **types,
            **moves,
        },
    }


def _as_notation(kind: type) -> dict[str, Any]:
    assert issubclass(kind, Move)
    return {"type": "string"}


def _move(spec: Spec) -> dict[str, Any]:
    """Read off the moves themselves, since a compiled class has no annotations."""
    moves = [fields_of(move) for move in spec.notation.moves]
    fields = {name: _type_of([move[name] for move in moves]) for name in moves[0]}
    fields["verb"] = {"enum": sorted({move["verb"] for move in moves})}
    return {"type": "object", "properties": fields, "required": list(fields)}


def _type_of(values: list[Any]) -> dict[str, Any]:
    if isinstance(values[0], tuple):
        return {"type": "array", "items": _type_of([item for each in values for item in each])}
    return {"type": sorted({_JSON_TYPES[type(value)] for value in values})}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
