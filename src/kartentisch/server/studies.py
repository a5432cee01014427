"""What a worker makes of a record: its replay, its review, or a table to try again at."""

import gzip
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kartentisch.analysis.duels import Duel
from kartentisch.analysis.findings import Review
from kartentisch.analysis.review import Reviewer
from kartentisch.core.errors import BadRecord
from kartentisch.core.record import read_record
from kartentisch.games.records import Record
from kartentisch.games.registry import spec_of
from kartentisch.limits import Limits
from kartentisch.protocol.bodies import Frame, Replay, Reviewing
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.refusal import Refusal
from kartentisch.table import retry
from kartentisch.table.log import Entry
from kartentisch.table.names import name_in_record
from kartentisch.table.randomness import Randomness

Study = Callable[[Record], object]

_STRETCH_SECONDS = 0.4


class Unfinished(NamedTuple):
    """What a study has found so far, and the study that goes on from there."""

    progress: Reviewing
    rest: Study


def answer(study: Study, data: bytes, limits: Limits) -> bytes | Unfinished | Refusal:
    """In a worker: the answer as JSON in gzip, a part of the way, or what is wrong."""
    try:
        found = study(_bounded_record(data, limits))
        return found if isinstance(found, Unfinished) else gzip.compress(encode(found), 3)
    except BadRecord as error:
        return _refusal_of(error)


def retry_of(
    data: bytes, index: int, digest: str, limits: Limits, randomness: Randomness
) -> list[Entry]:
    try:
        return retry.opening(_bounded_record(data, limits), index, digest, limits, randomness)
    except BadRecord as error:
        raise _refusal_of(error) from None


def _bounded_record(data: bytes, limits: Limits) -> Record:
    record = read_record(data)
    most = limits.moves_per_game + limits.signals_per_game
    if isinstance(record.get("moves"), list) and len(record["moves"]) > most:
        raise BadRecord(f"it has more than {most} moves")
    return Record.of(record)


def _refusal_of(error: BadRecord) -> Refusal:
    # The cause quotes the file, which may hold text that cannot be sent as it is.
    return Refusal(error.key, cause=str(error).encode(errors="replace").decode(), **error.values)


def replay_of(record: Record) -> Replay:
    (game, notes), narrate = record, spec_of(record.game.name).narrate
    frames = [
        Frame(
            seat=seat,
            move=str(move) if move else None,
            events=[event.to_json() for event in events],
            screen=position.unchecked.open_screen().to_json(),
            narration=[narrate(event) for event in events],
        )
        for position, seat, move, events in record.mainline()
    ]
    return Replay(
        game=game.name,
        players=game.players,
        options=game.options,
        names=notes.names if all(map(name_in_record, notes.names or ())) else None,
        is_over=game.is_over,
        frames=frames,
        avatars=notes.avatars,
        bots=notes.bots,
        rungs=notes.rungs,
        same_deal=notes.same_deal or False,
        taken_back=notes.taken_back or 0,
    )


def review_of(record: Record, begun: list[Duel] | None = None) -> Review | Unfinished:
    """The clock decides only where the work is cut, and so not what comes of it."""
    reviewer = Reviewer(record, begun)
    deadline = time.perf_counter() + _STRETCH_SECONDS
    for done in reviewer.steps():
        if time.perf_counter() > deadline:
            progress = Reviewing(0, round(min(done, 1), 4), reviewer.so_far().turning_points)
            return Unfinished(progress, partial(review_of, begun=reviewer.duels))
    return reviewer.whole()
