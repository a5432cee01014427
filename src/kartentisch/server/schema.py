"""The protocol's JSON Schema. `python -m kartentisch.server.schema` prints it."""

import json
from typing import Any

import msgspec

from kartentisch.server import bodies
from kartentisch.tables.commands import PROTOCOL, ClientMessage
from kartentisch.tables.messages import ServerMessage

_BODIES = (
    *(bodies.Info, bodies.Create, bodies.Join, bodies.Ticket),
    *(bodies.Find, bodies.Summary, bodies.Replay),
)


def schema() -> dict[str, Any]:
    (sent, received, *_), types = msgspec.json.schema_components(
        [ClientMessage, ServerMessage, *_BODIES]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Kartentisch protocol, version {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": sent, "ServerMessage": received, **types},
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
