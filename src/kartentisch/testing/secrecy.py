"""Cards that a seat has not seen leave no trace in anything that it is given.

Views and events are made apart from each other, so each says for the other what was seen. Two
games that differ in where two cards lie must look alike to a seat in both, or in neither.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kartentisch.core.errors import IllegalMove
from kartentisch.core.game import Game
from kartentisch.core.shuffling import BadShuffle
from kartentisch.games.records import Record
from kartentisch.games.registry import spec_of
from kartentisch.tabletop.state import PlainMove
from kartentisch.tabletop.view import PlainView
from kartentisch.testing.cases import Case

_DEALT_OR_DRAWN = 36
_REFUSALS = 20
_ENDS = ("round_end", "game_end")


def secrecy(case: Case, steps: int = 400, care: float = 0.5) -> int:
    """Up to the first round's end, which shows all. Returns how often two games looked alike."""
    *_, game = case.walk(steps, care)
    positions = []
    for position in Record(game).mainline():
        if any(event.kind in _ENDS for event in position.events):
            break
        positions.append(position)
    alike = 0
    for shuffles in _exchanges(game.record()["shuffles"]) if positions else ():
        with suppress(BadShuffle, IllegalMove):  # from there on the twin goes its own way
            twin, fooled, told = case.deal(shuffles=shuffles), case.viewers, 0
            for real, mover, move, _ in positions:
                case.latest = real
                if move:
                    twin.play(move, mover)
                if any(event.kind in _ENDS for event in twin.events(None, told)) or not fooled:
                    break
                fooled = [it for it in fooled if _looks_alike(case, real, twin, it, told)]
                alike, told = alike + len(fooled), twin.unchecked.event_count()
    return alike


def moves(case: Case) -> None:
    """No move tells of a card that it takes from one hidden place to another."""
    *_, game = case.walk()
    for after, seat, move, public in Record(game).mainline():
        case.latest = after
        card = getattr(public[0].move, "card", None) if isinstance(move, PlainMove) else None
        own = after.events(seat)[-len(public) :] if card else []
        is_moved = any(it.kind == "take" and it.card == card for it in own)
        if is_moved and not any(it.card == card for it in public):
            advice = "list its verb in face_down, or else put that card in a place that all see"
            case.fail("secrecy", f"everybody hears the move '{move}', with its card", advice)


def _exchanges(shuffles: list[list[str]]) -> Iterator[list[list[str]]]:
    """Each has another card in one place of one shuffle."""
    places = {(0, at) for at in range(min(_DEALT_OR_DRAWN, len(shuffles[0])))}
    for number, order in enumerate(shuffles[:3]):  # later hands, and other decks
        places |= {(number, at) for at in range(0, len(order), 7)}
    for number, place in sorted(places):
        order = shuffles[number].copy()
        other = max((at for at, card in enumerate(order) if card != order[place]), default=place)
        order[place], order[other] = order[other], order[place]
        yield [*shuffles[:number], order, *shuffles[number + 1 :]]


def _looks_alike(case: Case, game: Game, twin: Game, seat: int | None, since: int) -> bool:
    views, events = (game.view(seat), twin.view(seat)), game.events(seat, since)
    who, theirs = "a spectator" if seat is None else f"seat {seat}", twin.events(seat, since)
    if views[0] != views[1] and events == theirs:
        ours, others = (view.to_json() for view in views)
        field = next(name for name in ours if ours[name] != others[name])
        finding = f"the view of {who} tells of a card that no event has shown it"
        advice = "keep hidden cards out of it, or else announce what all may know"
        case.fail("secrecy", f"{finding}, in {field}: {ours[field]}", advice)
    # A package's view forgets a card that has passed through a place in sight.
    shown = ("take", "put") if isinstance(views[0], PlainView) else ()
    told, other = ([it for it in each if it.kind not in shown] for each in (events, theirs))
    if views[0] == views[1] and told != other:
        event = next((it for it in told if it not in other), told)
        advice = "leave the card out of it, or else keep it in an open place or a fact"
        case.fail("secrecy", f"{event} shows {who} a card that its view hides", advice)
    if events == theirs and seat is not None and seat in game.to_move:
        for ours_, others_ in zip(_refusals(game, seat), _refusals(twin, seat), strict=True):
            if ours_ != others_:
                advice = "let a refusal depend only on what that seat sees"
                case.fail("secrecy", f"the refusal {ours_} tells {who} of a hidden card", advice)
    return events == theirs


def _refusals(game: Game, seat: int) -> Iterator[tuple[Any, ...]]:
    """Of some moves, and of others at each step."""
    allowed = game.legal_moves(seat) + game.legal_signals(seat)
    moves = spec_of(game.name).notation.moves
    stride = len(moves) // _REFUSALS or 1
    for move in moves[game.unchecked.event_count() % stride :: stride]:
        if move not in allowed:
            error = game.unchecked.refusal(seat, move)
            yield str(move), str(error), error.key, error.values
