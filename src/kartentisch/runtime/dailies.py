"""The deal of the day: a member's one table, the strongest bot's try, and the results."""

import asyncio
from time import time
from weakref import WeakValueDictionary

import msgspec

from kartentisch.bots.levels import RUNGS
from kartentisch.core.game import MOVE_LIMIT
from kartentisch.core.notes import Notes
from kartentisch.family import comparing, days, games
from kartentisch.family.authority import Grant
from kartentisch.family.players import Players
from kartentisch.family.request import Request
from kartentisch.family.state import Family, Page, Tries
from kartentisch.games.registry import levels_of
from kartentisch.protocol.bodies import Ticket
from kartentisch.protocol.commands import level_of
from kartentisch.protocol.discover import AskDaily, DailyResult, DailyState
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.family_commands import Sit
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime import jobs
from kartentisch.runtime.family_tables import FamilyTables
from kartentisch.runtime.manager import TableManager
from kartentisch.runtime.tokens import Token
from kartentisch.table import daily
from kartentisch.table.cards import Cards
from kartentisch.table.names import bot_name
from kartentisch.table.randomness import bot_seed_from

_STRONGEST = len(RUNGS)


class Dailies:
    def __init__(self, manager: TableManager, tables: FamilyTables) -> None:
        self._manager = manager
        self._families = manager.families
        self._tables = tables
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def sit(self, token: Token, grant: Grant, asked: AskDaily) -> Ticket:
        """At the table that the member has, or else at a new one."""
        member, day = asked.member, asked.day
        _check_may_play(grant, asked)
        known = grant.family.days.get(day, Tries()).tables.get(member)
        try:
            if known:
                return await self._tables.sit(token, known, Sit([member]))
        except Refusal as refusal:
            if refusal.key not in ("no_table", "table_damaged"):  # which must not cost the day
                raise
        new = await self._tables.open_daily(token, grant, member, day)

        async def note(request: Request) -> str:
            """Of two at once, one table is never played at."""
            _check_may_play(request.grant, asked)
            tables = days.tries_of(request.family, day, request.now).tables
            if tables.get(member) == known:
                tables[member] = new
            return tables.setdefault(member, new)

        return await self._tables.sit(token, await self._families.act(token, note), Sit([member]))

    async def state(self, token: Token, grant: Grant, asked: AskDaily) -> DailyState:
        family, member, day, now = grant.family, asked.member, asked.day, time()
        grant.playing_as([member])
        days.check_known(day, now)
        spec, tries = days.game_of(day), family.days.get(day, Tries())
        if days.is_hidden(family, day, [member], now):
            return DailyState(spec.name, "begun" if member in tries.tables else "new", [])
        keys = list(family.tally.days.get(day, {}).values())
        pages = await self._families.store.pages(token.family, keys)
        results = [it for page in pages if (it := _result_in(family, page))]
        record = tries.strongest
        if not record and asked.waits:
            async with self._locks.setdefault(token.family, asyncio.Lock()):
                family = (await self._families.visit(token)).grant.family
                record = family.days.get(day, Tries()).strongest
                record = record or await self._let_the_strongest_play(token, family, day)
        results += [msgspec.json.decode(record, type=DailyResult)] if record else []
        has_played = days.has_played(family, member, day)
        results = comparing.compared(spec, results, member)
        return DailyState(spec.name, "played" if has_played else "missed", results)

    async def _let_the_strongest_play(self, token: Token, family: Family, day: str) -> str:
        """Once, since its search depends on the machine. It sees what a member would."""
        spec, seed = days.game_of(day), days.deal_of(family, day).seed
        cards = Cards.laid(self._manager.randomness, daily.played(spec, seed))
        while not cards.game.is_over and cards.recorded < MOVE_LIMIT:
            (seat,) = cards.game.to_move
            view, bot_seed = cards.game.view(seat), bot_seed_from(seed, cards.recorded)
            if seat or len(view.legal_moves) == 1:
                move = jobs.choose(daily.bots_level(spec), view, 0, bot_seed)
                await asyncio.sleep(0)
            else:
                move = await self._manager.bots.choose(level_of(_STRONGEST), view, bot_seed)
            cards = cards.after(seat, spec.notation.parse(move))
        game = cards.game
        rungs = [_STRONGEST, *[levels_of(spec.name).rung_of("medium")] * (game.players - 1)]
        names: list[str] = []
        for rung in rungs:
            names.append(bot_name(rung, names))
        notes = Notes(names=names, bots=[True] * game.players, rungs=list(rungs))
        record = game.record() | notes.to_json()
        result = DailyResult(None, game.scores[0], 0 in game.winners, False, None, record)

        async def keep(request: Request) -> str:
            tries = days.tries_of(request.family, day, request.now)
            tries.strongest = tries.strongest or encode(result).decode()
            return tries.strongest

        return await self._families.act(token, keep, quietly=True)


def _check_may_play(grant: Grant, asked: AskDaily) -> None:
    grant.playing_as([asked.member])
    require(days.is_open(asked.day, time()), "wrong_day")
    require(not days.has_played(grant.family, asked.member, asked.day), "daily_played")


def _result_in(family: Family, page: Page) -> DailyResult | None:
    line = games.shown(page.game, Players(family))
    own = line.players[0]
    if line.taken_out or own.member is None:
        return None
    record = games.named_record(page.record, line) if page.record else None
    return DailyResult(own.member, own.score, own.won, own.helped, None, record)
