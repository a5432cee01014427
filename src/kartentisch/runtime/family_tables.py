"""Where families and tables meet: finding them, opening one, sitting down, and founding at one."""

import asyncio
import contextlib
from collections.abc import Mapping
from functools import partial
from time import time

from kartentisch.family import days, founding, listings, projection, seats, tables
from kartentisch.family.authority import Grant, Keys
from kartentisch.protocol import family
from kartentisch.protocol import family_commands as commands
from kartentisch.protocol.bodies import Ticket
from kartentisch.protocol.commands import Level
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime import reporter
from kartentisch.runtime.codes import code_in, new_token
from kartentisch.runtime.families import Visit
from kartentisch.runtime.live_table import LiveTable
from kartentisch.runtime.manager import TableManager
from kartentisch.runtime.tokens import Token
from kartentisch.table import daily, lobby, log, reports
from kartentisch.table.listing import listing_of
from kartentisch.table.opening import Start, opening
from kartentisch.table.state import Table

_STEPS_AT_A_STRETCH = 50


class FamilyTables:
    def __init__(self, manager: TableManager) -> None:
        self._families = manager.families
        self._store = manager.families.store
        self._manager = manager
        self._limits = manager.limits

    async def home(self, token: Token, visit: Visit) -> family.Home:
        """It opens no table."""
        wanted = listings.for_start_page(visit.grant)
        found = await self._store.listings(token.family, wanted)
        counts = await self._store.count(token.family, [listings.UNFINISHED, listings.PUT_AWAY])
        shown = listings.on_start_page(visit.grant, found, time())
        return projection.home(token.family, visit.version, visit.grant, time(), shown, *counts)

    async def listed(
        self, token: Token, grant: Grant, away: bool, skip: int
    ) -> family.FamilyTables:
        tag = listings.PUT_AWAY if away else listings.UNFINISHED
        found = await self._store.listings(token.family, {tag: listings.PAGE}, skip)
        (count,) = await self._store.count(token.family, [tag])
        shown = [listings.open_table(grant.family, listing) for listing in found[tag]]
        return family.FamilyTables(count, shown)

    async def found_at(
        self, live: LiveTable, device: int, body: commands.Found, is_keyless: bool
    ) -> Token:
        token, table, now = Token.new(), live.table, int(time())
        founded, kin = founding.at_table(body, table, device, token.digest, now, self._limits)
        await self._families.create(token.family, founded, is_keyless)

        def adopt() -> list[log.Entry]:
            require(table.family is None, "has_family")
            there = {person: one for person, one in kin.items() if person in table.people}
            return [log.Adopted(token.family, there)]

        try:
            await live.change(adopt)
        except Refusal as refusal:
            if refusal.key != "not_stored":  # after which the step may be there all the same
                await self._families.delete(token.family)
            raise
        await live.follow_family()
        played = await self._games_before(table.code, {id_: one.id for id_, one in kin.items()})
        await reporter.tell(self._families, token.family, table.code, played)
        return token

    async def open(self, token: Token, body: commands.Open) -> Ticket:
        grant = (await self._families.visit(token)).grant
        party = grant.playing_as(body.members)
        setting = tables.setting(token.family, tables.chosen(grant.family, body, party), party)
        level = tables.opponent(grant.family, body)
        live = await self._open(token, grant, body.members, setting, body.start, level)
        return _ticket(live, token)

    async def open_daily(self, token: Token, grant: Grant, member: int, day: str) -> str:
        """Returns its code."""
        spec, deal = days.game_of(day), days.deal_of(grant.family, day)
        assert spec.daily
        game = lobby.chosen(spec.name, spec.daily[1])
        setting = tables.setting(token.family, game, grant.playing_as([member]))
        setting.append(log.Adjusted(undo=False))
        live = await self._open(token, grant, [member], setting, deal, daily.bots_level(spec))
        return live.table.code

    async def sit(self, token: Token, code: str, body: commands.Sit) -> Ticket:
        live = await self._own(token, code)

        def sit() -> list[log.Entry]:
            keys, table, online = live.door.keys, live.table, live.situation.online
            if not keys:
                raise Refusal("not_stored")
            return self._sit(keys, token, body.members, table.code, online, table)

        await live.change(sit)
        return _ticket(live, token)

    async def put_away(self, token: Token, command: commands.PutAway) -> None:
        live = await self._own(token, command.table)
        grant = (await self._families.visit(token)).grant

        def put_away() -> list[log.Entry]:
            listings.check_putting_away(grant, listing_of(live.table))
            return [] if live.table.is_put_away == command.away else [log.PutAway(command.away)]

        await live.change(put_away)

    async def clear_away(self, token: Token, removed: int) -> None:
        """A table sends a removed member away when it is opened. Its listing must not wait."""
        found = await self._store.listings(token.family, {listings.UNFINISHED: listings.ALL})
        for listing in found[listings.UNFINISHED]:
            if removed in listing.members:
                with contextlib.suppress(Refusal):
                    await self._manager.get(listing.code)

    async def check_not_in_play(self, token: Token, source: str | None) -> None:
        """The cards of a game in the book may be on its table again."""
        code, _, number = (source or "").partition(" ")
        try:
            live = await self._own(token, code)
        except Refusal as refusal:
            # A family outlasts its tables.
            if refusal.key in ("no_table", "table_damaged", "game_missing", "game_changed"):
                return
            raise
        require(not live.table.has_in_play(int(number)), "record_in_play", why="table", code=code)

    async def delete(self, token: Token, grant: Grant) -> None:
        grant.as_grown_up()
        await self._manager.reporters.wait_for(token.family)
        self._manager.forget(await self._families.delete(token.family))

    async def _open(
        self,
        token: Token,
        grant: Grant,
        members: list[int],
        setting: list[log.Entry],
        start: Start,
        level: Level,
    ) -> LiveTable:
        keys = Keys(token.family, grant.family)

        def first_step(code: str) -> list[log.Entry]:
            arrive = partial(self._sit, keys, token, members, code, frozenset())
            return opening(setting, arrive, start, level, self._manager.randomness)

        live = await self._manager.create(first_step)
        await self._manager.reporters.wait_for(token.family)
        return live

    async def _own(self, token: Token, code: str) -> LiveTable:
        live = await self._manager.get(code_in(code))
        require(live.table.family == token.family, "no_table")
        return live

    def _sit(
        self,
        keys: Keys,
        token: Token,
        members: list[int],
        code: str,
        online: frozenset[int],
        table: Table,
    ) -> list[log.Entry]:
        token_with, salt = partial(token.at, code), new_token()[:16]
        return seats.sit(keys, token.digest, members, table, token_with, salt, online, self._limits)

    async def _games_before(self, code: str, kin: Mapping[int, int]) -> list[reports.Report]:
        """Those that the new members have finished there. Only the log says who sat where."""
        table = Table(code, self._manager.randomness)
        played: dict[int, reports.Report] = {}
        for number, row in await self._manager.store.read(code, 0):
            table.apply(log.decode(row))
            if table.family:
                break
            match = table.match
            if match and match.number not in played and reports.is_for_the_book(match):
                report = reports.finished(code, number, table.used_at, match, kin)
                if any(player.member for player in report.line.players):
                    played[match.number] = report
            if number % _STEPS_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
        return list(played.values())


def _ticket(live: LiveTable, token: Token) -> Ticket:
    table = live.table
    for device, holder in table.holders.items():
        if holder.key == token.digest and device in table.devices:
            seat = token.at(table.code, holder.salt or "")
            return Ticket(table.code, seat, table.on_device(device)[0].id)
    raise Refusal("removed")
