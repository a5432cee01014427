"""The ways to get a `Game`, or a view, by its game's name."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import msgspec

from kartentisch.core.checks import integer
from kartentisch.core.errors import BadRecord, quote
from kartentisch.core.game import Game, begin, begin_at
from kartentisch.core.record import check_record
from kartentisch.core.rng import key_from
from kartentisch.core.shuffling import BadShuffle, Dealer, Source
from kartentisch.core.view import View
from kartentisch.games.registry import MissingGame, spec_of


def new_game(
    name: str,
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    shuffles: Iterable[Iterable[str]] = (),
    **options: object,
) -> Game:
    """Deal a game. Its options are keywords.

    The same `seed` gives the same game everywhere; without one the operating system picks it.
    `shuffles` are used first, in order, top card first, in place of random ones.
    """
    spec = spec_of(name)
    return begin(spec, *spec.check(players, options), Dealer(_key(seed), _given(shuffles)))


def new_game_from(source: Source, name: str, players: int, options: Mapping[str, object]) -> Game:
    """Deal a game that asks `source` for every shuffle. If that raises, the move is not made."""
    spec = spec_of(name)
    return begin(spec, *spec.check(players, options), Dealer(bytes(16), source=source))


def replay(record: Mapping[str, Any]) -> Game:
    """The game that `record` describes, checked move by move. If unfinished, it can go on."""
    fields = check_record(record)
    try:
        spec = spec_of(fields.game)
        players, options = spec.check(fields.players, fields.options)
        game = begin(spec, players, options, Dealer(_key(None), fields.shuffles, _one_too_few))
    except MissingGame as error:
        raise BadRecord(str(error), "record_game_missing", game=quote(error.game)) from None
    except ValueError as error:
        raise BadRecord(str(error)) from None
    for number, entry in enumerate(fields.moves, 1):
        try:
            if not isinstance(entry, list | tuple) or len(entry) != 2:
                raise ValueError(f"it must be a pair [seat, move], not {quote(entry)}")
            seat, move = entry
            if seat is None and spec.notation.parse(str(move)) is not spec.time_up:
                raise ValueError(f"{quote(move)} needs a seat")
            game.play(move, seat)
        except ValueError as error:
            raise BadRecord(f"move {number} (moves[{number - 1}]): {error}") from None
    dealer = game.unchecked.dealer
    if dealer.count < len(fields.shuffles):
        raise BadRecord(
            f"shuffles has {len(fields.shuffles)} entries, but the moves use only {dealer.count}"
        )
    dealer.source = None
    return game


def imagine(view: View, *, seed: SupportsIndex | None = None) -> Game:
    """Deal a complete game, at random, that fits everything `view` knows.

    The seat's view of that game equals `view`. It has no past, so no record and no events yet.
    """
    if not isinstance(view, View):
        raise ValueError(f"imagine takes a view, as from game.view(seat), not {quote(view)}")
    return begin_at(spec_of(view.game), view, Dealer(_key(seed)))


def view_from_json(data: Mapping[str, Any]) -> View:
    """The view whose `to_json()` gave `data`."""
    spec = spec_of(msgspec.convert(data, dict[str, Any]).get("game"))
    view = msgspec.convert(
        data, spec.view_type, dec_hook=lambda _, text: spec.notation.parse(str(text))
    )
    # It may be from before an option was added.
    return msgspec.structs.replace(view, options=spec.defaults(view.players) | view.options)


def _key(seed: SupportsIndex | None) -> bytes:
    return key_from(None if seed is None else integer("seed", seed))


def _given(shuffles: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    try:
        return tuple(tuple(map(str, order)) for order in shuffles)
    except TypeError:
        raise ValueError("shuffles must be a list of lists of cards") from None


def _one_too_few(cards: list[str], number: int, deal: int | None) -> list[str]:
    raise BadShuffle(f"shuffles[{number}] is missing: {len(cards)} cards are to be shuffled")
