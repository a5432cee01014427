"""Setting up a game. Each function returns the entries to store, or refuses."""

from collections import Counter
from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from kartentisch.core.errors import Conflict, quote
from kartentisch.games.registry import SPECS
from kartentisch.protocol import commands
from kartentisch.protocol.commands import Level, level_of
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table import log
from kartentisch.table.log import Entry
from kartentisch.table.missions import mission_of
from kartentisch.table.names import bot_name
from kartentisch.table.request import Request
from kartentisch.table.state import Table


def chosen(game: str, options: Mapping[str, object], first: int | None = None) -> log.Configured:
    require(game in SPECS, "no_game", game=quote(game), games=", ".join(SPECS))
    spec = SPECS[game]
    require("first" not in options, "bad_option", cause="who starts is not among the options")
    try:
        _, checked = spec.check(spec.players[-1], options)
    except Conflict as error:
        about = {"cause": str(error), "why": error.key, "of": game}
        raise Refusal("bad_option", **about, **error.values) from None
    except ValueError as error:
        raise Refusal("bad_option", cause=str(error)) from None
    return log.Configured(game, {name: checked[name] for name in options}, first)


def on_a_mission(game: str, number: int, first: int | None = None) -> log.Configured:
    configured = chosen(game, {}, first)
    return replace(configured, options=mission_of(SPECS[game], number).options, mission=number)


def configure(request: Request, command: commands.Configure) -> list[Entry]:
    request.as_host()
    request.between_games()
    table = request.table
    game = table.game if command.game is None else command.game
    kept = table.options if game == table.game and not table.mission else {}
    first = table.first if command.first is UNSET else command.first
    if first is not None:
        request.person(first)
    mission = command.mission
    if mission is None and command.game is None and command.options is None:
        mission = table.mission
    if mission is not None:
        require(command.options is None, "bad_option", cause="a mission has its own options")
        configured = on_a_mission(game, mission, first)
    else:
        configured = chosen(game, kept if command.options is None else command.options, first)
    return [configured, *bots_beyond(table, SPECS[game].players[-1])]


def arrange(request: Request, command: commands.Arrange) -> list[Entry]:
    request.as_host()
    request.between_games()
    named = [request.person(id_).id for id_ in command.people]
    order = list(dict.fromkeys([*named, *request.table.in_order(request.table.people)]))
    return [] if order == request.table.in_order(order) else [log.Arranged(order)]


def add_bot(request: Request, command: commands.AddBot) -> list[Entry]:
    request.as_host()
    request.between_games()
    table = request.table
    most = table.spec.players[-1]
    require(len(table.players()) < most, "no_free_seat", most=most)
    return [new_bot(table, command.level)]


def new_bot(table: Table, level: Level) -> log.Joined:
    rung = table.rung_of(level)
    return log.Joined(table.next_id, name_for_bot(table, rung), level=level_of(rung))


def name_for_bot(table: Table, rung: int, instead_of: int | None = None) -> str:
    """One that nobody at the table has, but for the bot that is to get it."""
    taken = [one.label for one in table.people.values() if one.id != instead_of]
    return bot_name(rung, taken)


def bots_beyond(table: Table, seats: int) -> list[Entry]:
    """Sends away the table's own bots that would get none of so many `seats`."""
    lineup = table.lineup(seats)
    return [log.Left(bot.id) for bot in table.players() if bot.rung and bot.id not in lineup]


def start(request: Request, command: commands.Start) -> list[Entry]:
    request.as_host()
    request.between_games()
    return deal_again(request.table) if command.same_deal else deal(request.table)


def deal(table: Table) -> list[Entry]:
    spec = table.spec
    seats = table.lineup(spec.players[-1])
    require(len(seats) >= spec.players[0], "too_few_players", fewest=spec.players[0])
    first = seats.index(table.first) if table.first in seats else 0
    _, options = spec.check(len(seats), table.options_for(len(seats)) | {"first": first})
    return _dealt(table, log.Dealt(spec.name, options, seats, [], mission=table.mission))


def deal_again(table: Table) -> list[Entry]:
    if not (last := table.latest):
        raise Refusal("no_same_deal")
    seats = table.lineup(last.spec.players[-1])
    require(last.spec is table.spec and len(seats) == len(last.seats), "no_same_deal")
    seats = list(last.seats) if set(last.seats) == set(seats) else seats
    wanted = log.Dealt(last.spec.name, last.options, seats, [], True, mission=last.mission)
    return _dealt(table, wanted)


def deal_lesson(table: Table) -> list[Entry]:
    spec = table.spec
    assert spec.lesson
    seats = table.lineup(spec.lesson.players)
    _, options = spec.check(len(seats), spec.lesson.options)
    return _dealt(table, log.Dealt(spec.name, options, seats, [], lesson=True))


def deal_of_the_day(table: Table, daily: log.OfTheDay) -> list[Entry]:
    spec = table.spec
    assert spec.daily
    players, options = spec.check(*spec.daily)
    return _dealt(table, log.Dealt(spec.name, options, table.lineup(players), [], daily=daily))


def _dealt(table: Table, wanted: log.Dealt) -> list[Entry]:
    """`wanted` has no shuffles yet."""
    spec, seats = table.spec, wanted.seats
    if spec.clock(wanted.options) is not None:
        devices = Counter(table.people[id_].device for id_ in seats)
        del devices[None]
        require(max(devices.values(), default=1) == 1, "shared_device")
    shuffles = table.cards_for(wanted).shuffles
    if wanted.mission and not wanted.same_deal:
        mission = mission_of(spec, wanted.mission)
        shuffles = [mission.stacked(order, len(seats)) for order in shuffles]
    return [*bots_beyond(table, len(seats)), replace(wanted, shuffles=shuffles)]
