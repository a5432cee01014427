"""A family's tables: what a new one starts from, and what the family learns from them."""

from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from kartentisch.bots.levels import RUNGS
from kartentisch.family import book, devices, ladder
from kartentisch.family.players import REMOVED, Players
from kartentisch.family.state import Effects, Family, Member
from kartentisch.games.registry import SPECS
from kartentisch.protocol.commands import Level
from kartentisch.protocol.family import Placing
from kartentisch.protocol.family_commands import Open
from kartentisch.protocol.refusal import Refusal
from kartentisch.table import lobby, log, reports
from kartentisch.table.carrying import mark


def chosen(family: Family, body: Open, members: list[Member]) -> log.Configured:
    """Children by themselves get the short game."""
    if body.mission is not None:
        return lobby.on_a_mission(body.game, body.mission)
    options = family.options.get(body.game, {})
    if body.game in SPECS and members and all(member.child for member in members):
        options = SPECS[body.game].with_children
    with suppress(Refusal):  # a package may have changed its options since
        return lobby.chosen(body.game, options)
    return lobby.chosen(body.game, {})


def setting(id_: str, game: log.Configured, members: list[Member]) -> list[log.Entry]:
    return [game, log.Adjusted(pace=members[0].pace if members else None), log.Adopted(id_)]


def opponent(family: Family, body: Open) -> Level:
    """The one that was asked for, or else a fair one for the first member."""
    if body.start != "quick" or not body.members:
        return "easy"
    if body.mission is not None:
        return body.level or "medium"
    fair = ladder.of(family, body.members[0], body.game).fair
    return body.level or cast(Level, RUNGS[fair - 1])


def hear(family: Family, code: str, report: reports.Report, now: float, effects: Effects) -> None:
    match report:
        case reports.Chose():
            family.options[report.game] = report.options
            if host := family.members.get(report.host or 0):
                host.pace = report.pace
        case reports.Helped():
            for name in ("aid", "hints", "aloud"):
                if report.member in family.members and getattr(report, name) is not None:
                    setattr(family.members[report.member], name, getattr(report, name))
        case reports.GaveUp():
            effects.withdrawn[mark(code, report.digest)] = "withdrawn"
            devices.drop_seat(family, code, report.holder, effects)
        case reports.Finished():
            players = [_as_fact(family, placing) for placing in report.line.players]
            line, source = replace(report.line, players=players), f"{code} {report.number}"
            book.write(family, line, now, effects, report.record, source)


def _as_fact(family: Family, placing: Placing) -> Placing:
    if placing.member is None:
        return placing
    if member := family.members.get(placing.member):
        return replace(placing, member=None, player=Players(family).id_of(member))
    return replace(placing, member=None, name=REMOVED)
