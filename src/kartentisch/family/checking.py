"""The games of a family's file pass here, in a worker. Only what commands could make comes out."""

from datetime import datetime
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from kartentisch.core.errors import BadRecord
from kartentisch.core.notes import Notes
from kartentisch.core.record import check_record
from kartentisch.family import absent, days, games, pad, rule_sets
from kartentisch.family.state import narrowed
from kartentisch.games.records import Record
from kartentisch.games.registry import OWN_GAMES
from kartentisch.limits import Limits
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.facts import Corrected, Game, Replaced, SavedLine
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table.missions import mission_of
from kartentisch.table.names import check_label, shown_name

T = TypeVar("T")

# The book has the names.
_TABLE_NOTES = ("avatars", "bots", "rungs", "date", "same_deal", "taken_back")
_PLAYED = ("format", "version", "game", "players", "options", "shuffles", "moves")


class Checked(NamedTuple):
    """Both are JSON. A game without a record has an empty one."""

    game: bytes
    record: bytes


def decoded(text: str, kind: type[T], where: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError) as error:
        inside = str(error).partition(" - at `")[2].rpartition("$")[2].rstrip("`")
        raise Refusal("bad_family", why="field", where=f"$.{where}{inside[:100]}") from None


def check_name(name: str, where: str) -> str:
    try:
        check_label(name)
    except Refusal:
        raise Refusal("bad_family", why="name", name=shown_name(name), where=f"$.{where}") from None
    return name.strip()


def check_games(
    texts: list[str], first: int, with_records: bool, limits: Limits
) -> list[Checked] | Refusal:
    """`first` is the first one's index in the file."""
    checked = []
    for index, text in enumerate(texts, first):
        saved = None
        try:
            saved = decoded(text, SavedLine, f"games[{index}]")
            checked.append(_check(saved, index, with_records, limits))
        except Refusal as refusal:
            if not (saved and saved.taken_out):  # which is the way to move a book without it
                return refusal
    return checked


def _check(saved: SavedLine, index: int, with_records: bool, limits: Limits) -> Checked:
    where = f"games[{index}]"
    game = narrowed(saved, Game)
    if game.game not in OWN_GAMES:
        absent.check(game.game, game.options)
    for player in game.players:
        player.name = check_name(player.name, where)
    for amendment in game.amendments:
        if isinstance(amendment, Replaced) and amendment.name is not None:
            check_name(amendment.name, where)
    about: dict[str, str | int] = {
        "game": absent.spec_in_a_file(game).title,
        "date": f"{datetime.fromtimestamp(max(game.played_at, 86_400)):%Y-%m-%d %H:%M}",
        "number": index + 1,
    }
    try:
        _check_rules(game, saved.record)
        _check_players(game)
        _check_occasion(game)
        (_check_on_paper if game.on_paper else _check_at_a_table)(game)
        game = games.with_amendments(game, [])
    except Refusal:
        raise Refusal("bad_family", why="result", **about) from None
    record = b""
    if saved.record is not None and with_records:
        try:
            record = encode(_checked_record(saved.record, game, limits))
        except (ValueError, Refusal):
            raise Refusal("bad_family", why="record", **about) from None
    return Checked(encode(game), record)


def _check_rules(game: Game, record: dict[str, Any] | None) -> None:
    """In an older file only the record has them. If it is damaged, its own check says so."""
    spec = absent.spec_in_a_file(game)
    if game.game not in OWN_GAMES:
        _holds(game.level is None and not game.daily)
        return
    if record and not game.options:
        game.options = rule_sets.recorded(game.game, record.get("options"))
    game.options = pad.rules_at(spec, game.options, game.level)
    _holds(pad.difficulty_of(spec, game.options) == game.level)


def _check_players(game: Game) -> None:
    spec, players = absent.spec_in_a_file(game), game.players
    _holds(len(players) >= spec.players[0])
    for ids in ([one.member for one in players], [one.player for one in players]):
        known = [id_ for id_ in ids if id_ is not None]
        _holds(len(known) == len(set(known)))
    for one in players:
        _holds(one.member is None and one.player is None if one.bot else one.rung is None)
    for amendment in game.amendments:
        if isinstance(amendment, Replaced):
            _holds(amendment.seat < len(players) and not players[amendment.seat].bot)


def _check_occasion(game: Game) -> None:
    if game.mission is not None:
        mission_of(absent.spec_in_a_file(game), game.mission)
        _holds(not game.on_paper and not game.daily)
    if game.daily:
        days.number_of(game.daily.day)
        _holds(not game.on_paper and all(one.bot for one in game.players[1:]))


def _check_on_paper(game: Game) -> None:
    _holds(not game.same_deal and not any(one.bot or one.helped for one in game.players))
    corrections = [one for one in game.amendments if isinstance(one, Corrected)]
    versions = (replace(game, rounds=one.rounds, knockers=one.knockers) for one in corrections)
    for line in (game, *versions):
        _holds(all(seat in range(len(line.players)) for seat in line.knockers))
        pad.check_rounds(line)
        _holds(len(line.knockers) == len(games.knocks_of(line) or ()))
        pad.check_totals(line)
    scores = [player.score for player in game.players]
    games.add_up(game)
    _holds(scores == [player.score for player in game.players])


def _check_at_a_table(game: Game) -> None:
    spec, scores = absent.spec_in_a_file(game), [player.score for player in game.players]
    _holds(len(scores) in spec.players and not game.knockers)
    _holds(all(spec.score_range[0] <= score <= spec.score_range[1] for score in scores))
    _holds(not spec.cooperative or len(set(scores)) == 1)
    _holds(not any(isinstance(one, Corrected) for one in game.amendments))
    _holds(all(len(points) == len(scores) and None not in points for points in game.rounds))
    games.name_winners(game, spec)


def _checked_record(record: dict[str, Any], game: Game, limits: Limits) -> dict[str, Any]:
    """Written anew, so that nothing comes in beside it."""
    moves = record.get("moves")
    if isinstance(moves, list) and len(moves) > limits.moves_per_game + limits.signals_per_game:
        raise BadRecord("it has too many moves")
    if game.game not in OWN_GAMES:
        fields = check_record(record)
        _holds(not game.on_paper and fields.game == game.game)
        unplayed = {name: record[name] for name in _PLAYED if name in record}
        return unplayed | _notes(record, Notes.of(record, len(game.players)))
    played, notes = Record.of(record)
    _holds(not game.on_paper and played.is_over and played.name == game.game)
    _holds(list(played.scores) == [player.score for player in game.players])
    _holds(absent.spec_in_a_file(game).changed(played.options) == game.options)
    return played.record() | _notes(record, notes)


def _notes(record: dict[str, Any], notes: Notes) -> dict[str, Any]:
    kept = notes.to_json()
    _holds(all(name in kept for name in _TABLE_NOTES if name in record))
    return {name: kept[name] for name in _TABLE_NOTES if name in kept}


def _holds(condition: object) -> None:
    require(condition, "bad_family")
