"""What a worker makes of a record: its replay or its review."""

import gzip
from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from kartentisch.analysis.review import review
from kartentisch.core.errors import BadRecord
from kartentisch.core.game import event_count, open_screen
from kartentisch.core.record import read_record
from kartentisch.games.loading import new_game, replay
from kartentisch.games.registry import spec_of
from kartentisch.protocol.bodies import Frame, Replay
from kartentisch.protocol.commands import Number
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.refusal import Refusal
from kartentisch.table.limits import Limits
from kartentisch.table.names import checked_name

Study = Callable[[dict[str, Any], Limits], object]

_THINK_SECONDS = 0.1
_REVIEW_AIM_SECONDS = 20


def answer(study: Study, data: bytes, limits: Limits) -> bytes | BadRecord:
    """In a worker: the answer as JSON in gzip, or what is wrong with the record."""
    try:
        record = read_record(data)
        most = limits.moves_per_game + limits.signals_per_game
        if isinstance(record.get("moves"), list) and len(record["moves"]) > most:
            raise BadRecord(f"it has more than {most} moves")
        return gzip.compress(encode(study(record, limits)), 3)
    except BadRecord as error:
        return error


def replay_of(record: dict[str, Any], limits: Limits) -> Replay:
    tidy = replay(record).record()
    game = new_game(tidy["game"], tidy["players"], shuffles=tidy["shuffles"], **tidy["options"])

    def frame(seat: int | None, move: str | None, since: int) -> Frame:
        events = game.events(None, since)
        narration = [spec_of(game.name).narrate(event) for event in events]
        plain = [event.to_json() for event in events]
        return Frame(seat, move, plain, open_screen(game).to_json(), narration)

    frames = [frame(None, None, 0)]
    for seat, move in tidy["moves"]:
        since = event_count(game)
        game.play(move, seat)
        frames.append(frame(seat, move, since))
    names = _names(record.get("names"), game.players)
    seats = msgspec.Meta(min_length=game.players, max_length=game.players)
    return Replay(
        *(game.name, game.players, game.options, names, game.is_over, frames),
        avatars=_extra(record, "avatars", Annotated[list[Number], seats]),
        bots=_extra(record, "bots", Annotated[list[bool], seats]),
        same_deal=_extra(record, "same_deal", bool) or False,
        taken_back=_extra(record, "taken_back", Number) or 0,
    )


def _extra(record: dict[str, Any], field: str, kind: Any) -> Any:
    """A field that only adorns a replay, or `None` if it is missing or odd."""
    try:
        return msgspec.convert(record.get(field), kind)
    except msgspec.ValidationError:
        return None


def _names(names: object, players: int) -> list[str] | None:
    if not isinstance(names, list) or len(names) != players:
        return None
    try:
        for name in names:
            checked_name(
                name.partition(" (")[0] if isinstance(name, str) and len(name) < 200 else ""
            )
            name.encode()
    except (Refusal, UnicodeError):
        return None
    return names


def review_of(record: dict[str, Any], limits: Limits) -> dict[str, Any]:
    moves = len(replay(record).record()["moves"])
    seconds = min(_REVIEW_AIM_SECONDS, limits.review_seconds / 2)
    return review(record, think=min(_THINK_SECONDS, seconds / max(1, moves))).to_json()
