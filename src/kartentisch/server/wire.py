"""From bytes to messages, and from errors to refusals."""

from typing import TypeVar

import msgspec
from starlette.responses import Response

from kartentisch.core.errors import IllegalMove
from kartentisch.core.nesting import is_too_deep
from kartentisch.limits import Limits
from kartentisch.locales.words import Words
from kartentisch.protocol.commands import Command
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.messages import Refused
from kartentisch.protocol.refusal import Refusal, require

T = TypeVar("T")

PRIVATE = {"Cache-Control": "no-store"}

_STATUS = {
    401: "bad_token wrong_password not_family bad_link bad_code not_owner",
    403: "wrong_host wrong_origin table_locked not_grown_up members_only owner_only daily_hidden",
    404: "not_found no_table no_record no_line",
    409: "table_full table_crowded record_in_play pad_changed cup_changed daily_played",
    413: "too_large no_room",
    429: "too_fast too_many_tables too_many_sockets too_many_guesses",
    500: "server_error table_damaged game_missing game_changed",
    503: "not_stored busy",
}
_STATUS_OF = {key: status for status, keys in _STATUS.items() for key in keys.split()}


def decode(data: bytes, decoder: msgspec.json.Decoder[T], limits: Limits) -> T:
    require(len(data) <= limits.message_bytes, "too_large", most=limits.message_bytes)
    is_flat = data.count(b"[") + data.count(b"{") <= limits.message_brackets
    require(is_flat, "malformed", cause="it is nested too deeply")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", cause=str(error)[:200]) from None


def id_in(data: bytes) -> str | None:
    """The id of a command that could not be read, or was not."""
    try:
        return None if is_too_deep(data.decode()) else msgspec.json.decode(data, type=Command).id
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def refused(error: Refusal | IllegalMove, id_: str | None = None, final: bool = False) -> Refused:
    if isinstance(error, IllegalMove):
        return Refused(id_, error.key, error.values, str(error))
    words, key = Words(language="en"), f"refused.{error.key}"
    with_reason = f"{key}.{error.values.get('why')}"
    message = words.fill(with_reason if with_reason in words else key, error.values)
    return Refused(id_, error.key, error.values, message, final)


def json_response(body: object, status: int = 200) -> Response:
    return Response(encode(body), status, PRIVATE, "application/json")


def refusal_response(refusal: Refusal) -> Response:
    return json_response(refused(refusal), _STATUS_OF.get(refusal.key, 400))
