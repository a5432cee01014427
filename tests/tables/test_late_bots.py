"""A real house and store, with bots that answer when the test lets them."""

import asyncio

import pytest

from kartentisch.storage.database import database_url, open_database
from kartentisch.storage.sql_store import SqlStore
from kartentisch.tables import commands, lobby
from kartentisch.tables.bots import Bots
from kartentisch.tables.house import House
from kartentisch.tables.judging import judge
from kartentisch.tables.limits import Limits
from kartentisch.tables.opening import opening
from tests.server.seeded import SeededLuck


class HeldBots(Bots):
    def __init__(self):
        super().__init__(Limits())
        self.asked = asyncio.Queue()

    def warm_up(self):
        pass

    async def choose(self, level, view, seed):
        answer = asyncio.get_running_loop().create_future()
        self.asked.put_nowait((view, answer))
        return await answer


@pytest.fixture
async def house(tmp_path):
    store = SqlStore(open_database(database_url(str(tmp_path / "tables"))))
    opened = House(store, Limits(), SeededLuck(), HeldBots(), keep_days=0)
    yield opened
    opened.close()
    store.close()


async def test_f9_an_answer_to_an_old_position_is_dropped(house):
    game = lobby.chosen("tippi-toppi", {"talk": "silent"})
    room = await house.create(
        opening(game, "Ann", "player", "digest", "quick", "easy", house.luck, house.limits)
    )
    match = room.table.match

    async def ann(kind, **fields):
        command = kind(id=str(room.table.steps), **fields)
        assert await room.change(lambda: judge(room.asking(1), command), 1, command.id)

    await ann(commands.Adjust, pace="instant")
    await ann(commands.Mind, seat=0)
    _, late_answer = await house.bots.asked.get()
    await ann(commands.TakeBack, seat=0)
    await ann(commands.Play, seat=0, move=str(match.game.legal_moves()[0]), version=match.version)
    view, answer = await house.bots.asked.get()
    answer.set_result(str(view.legal_moves[0]))
    while match.moves < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await ann(commands.Mind, seat=0)
    late_answer.set_result(str(match.game.legal_moves()[0]))  # legal, but chosen two moves ago
    view, _ = await house.bots.asked.get()
    assert (match.moves, view) == (2, match.game.view(0))
