"""One game of the book: what its amendments make of it, and its union with another book's copy."""

import json
from collections.abc import Iterable
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from kartentisch.core.spec import Options, Spec
from kartentisch.family.absent import spec_for
from kartentisch.family.players import REMOVED, Players, order_of
from kartentisch.family.state import narrowed
from kartentisch.protocol.facts import Corrected, Game, GameAmendment, Replaced, TakenOut
from kartentisch.protocol.family import Line, Placing


def order_of_play(game: Game) -> tuple[int, int, str]:
    return game.played_at, game.number, game.key


def place_in_book(game: Game) -> str:
    """A text that sorts as `order_of_play` does."""
    return "{:010d}{:010d}{}".format(*order_of_play(game))


def amended(game: Game) -> Line:
    line = narrowed(game, Line)
    if not game.amendments:
        return line
    line.players = [replace(placing) for placing in line.players]
    for amendment in game.amendments:
        match amendment:
            case Corrected():
                line.rounds = [list(points) for points in amendment.rounds]
                line.knockers = list(amendment.knockers)
                add_up(line)
            case TakenOut():
                line.taken_out = amendment.out
            case Replaced():
                placing = line.players[amendment.seat]
                placing.player, placing.name = amendment.player, amendment.name or placing.name
    return line


def shown(game: Game, players: Players) -> Line:
    line = amended(game)
    line.players = players.shown(line.players)
    return line


def named_record(record: str, line: Line) -> dict[str, Any]:
    """With the players of that line as it is shown."""
    names, avatars = [it.name for it in line.players], [it.avatar for it in line.players]
    return {**json.loads(record), "names": names, "avatars": avatars}


def place_of(player: Placing, line: Line) -> int | None:
    return spec_for(line).scoring.place(player.score, [one.score for one in line.players])


def columns_of(line: Line) -> int:
    """On paper, a team's points stand in one."""
    return 1 if spec_for(line).cooperative else len(line.players)


def options_of(line: Line) -> Options:
    """Defaults included."""
    return spec_for(line).defaults(len(line.players)) | line.options


def limit_of(line: Line) -> int | None:
    return int(options_of(line).get("limit", 0)) or None


def rules_of(line: Line) -> Options:
    """What its scores depend on. Only games for which this is the same compare."""
    spec, played = spec_for(line), len(line.rounds)
    told: Options = {"rounds": played}
    if spec.difficulty and line.level is not None:
        told[spec.difficulty] = line.level
    rules, limit = spec.changed(line.options | told), limit_of(line)
    if limit and (limit == 1 or not _ends_at(limit, line)):
        return {"rounds": played} | {name: it for name, it in rules.items() if name != "limit"}
    return rules


def _ends_at(limit: int, line: Line) -> bool:
    """A pad can stop early, or go on."""
    before = totals_of(replace(line, rounds=line.rounds[:-1])) if line.on_paper else [0]
    return max(before) < limit <= max(player.score for player in line.players)


def knocks_of(line: Line) -> list[int] | None:
    """On paper, what each round's knock adds to the knocker's sum, if the rules say that it may."""
    points_of = spec_for(line).knockers_points(options_of(line))
    if not points_of:
        return None
    knocks = [0] * len(line.rounds)
    for at, (row, knocker) in enumerate(zip(line.rounds, line.knockers, strict=False)):
        sums = [points for points in row if points is not None]
        if knocker is not None and len(sums) == len(line.players):
            knocks[at] = points_of(sums, knocker) - sums[knocker]
    return knocks


def totals_of(line: Line) -> list[int]:
    totals = [sum(points[at] or 0 for points in line.rounds) for at in range(columns_of(line))]
    for knocker, extra in zip(line.knockers, knocks_of(line) or (), strict=False):
        totals[knocker or 0] += extra
    return totals


def add_up(line: Line) -> None:
    """Work out a game on paper from its rounds."""
    spec = spec_for(line)
    for player, total in zip(line.players, cycle(totals_of(line))):
        player.score = total
    name_winners(line, spec)


def name_winners(line: Line, spec: Spec) -> None:
    winners = spec.scoring.winners([one.score for one in line.players], line.level)
    for seat, player in enumerate(line.players):
        player.won = seat in winners


def with_amendments(game: Game, more: Iterable[GameAmendment]) -> Game:
    """Only the latest about each thing is kept."""
    in_order = sorted([*game.amendments, *more], key=order_of)
    latest = {(type(one), getattr(one, "seat", None)): one for one in in_order}
    return replace(game, amendments=sorted(latest.values(), key=order_of))


def is_same(ours: Game, theirs: Game) -> bool:
    """Whether they are one game, so that the amendments of each fit the other."""
    our, their = (
        (it.game, it.on_paper, it.level, len(it.players), it.on_paper and knocks_of(it) is None)
        for it in (ours, theirs)
    )
    return our == their


def union(ours: Game, theirs: Game) -> Game:
    """A name that one book has dropped comes back from the other."""
    players = [
        replace(our, name=their.name)
        if our.name == REMOVED and our.player and our.player == their.player
        else our
        for our, their in zip(ours.players, theirs.players, strict=True)
    ]
    return with_amendments(replace(ours, players=players), theirs.amendments)


def without_removed(game: Game, players: Players) -> Game:
    both = zip(game.players, amended(game).players, strict=True)
    placings = [
        replace(first, name=REMOVED)
        if players.is_removed(first.player) or players.is_removed(really.player)
        else first
        for first, really in both
    ]
    return replace(game, players=placings)
