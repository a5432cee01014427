"""A busy server holds messages back for a round, and loses or swaps none."""

import asyncio
from types import SimpleNamespace

import pytest

from kartentisch.server import rounds as module
from kartentisch.server.rounds import Rounds


class Socket:
    def __init__(self):
        self.got = b""

    def read(self, data):
        self.got += data


@pytest.fixture
def time(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(module, "monotonic", lambda: clock.now)
    monkeypatch.setattr(module, "ROUND_SECONDS", 0)
    return clock


def after_hearing(sockets, time, seconds=0.25):
    rounds = Rounds()
    for socket in sockets:
        rounds.add(socket.read, b"")
    time.now += seconds
    return rounds


@pytest.fixture
def busy(time):
    return after_hearing([Socket() for _ in range(100)], time)


async def some_turns():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("sockets", "seconds"),
    [([Socket() for _ in range(6)] * 100, 0.25), ([Socket() for _ in range(100)], 60)],
    ids=["one lively table", "a crowd long ago"],
)
async def test_a_quiet_server_reads_at_once(time, sockets, seconds):
    ann = Socket()
    after_hearing(sockets, time, seconds).add(ann.read, b"a")
    assert ann.got == b"a"


async def test_a_busy_server_reads_round_after_round(busy):
    ann, ben = Socket(), Socket()
    for done in range(3):
        busy.add(ann.read, b"a")
        busy.add(ben.read, b"b")
        assert (ann.got, ben.got) == (b"a" * done, b"b" * done)
        await some_turns()
    assert (ann.got, ben.got) == (b"aaa", b"bbb")


async def test_more_from_one_socket_is_read_at_once_and_in_order(busy):
    ann = Socket()
    busy.add(ann.read, b"1")
    busy.add(ann.read, b"2")
    assert ann.got == b"12"
    await some_turns()
    assert ann.got == b"12"


async def test_the_last_words_of_a_closing_socket_are_read_once(busy):
    ann = Socket()
    busy.add(ann.read, b"bye")
    busy.finish(ann.read)
    assert ann.got == b"bye"
    await some_turns()
    assert ann.got == b"bye"


async def test_one_sockets_error_holds_up_no_other(busy):
    ann, errors = Socket(), []
    asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
    busy.add(int, b"no number")
    busy.add(ann.read, b"a")
    await some_turns()
    assert (len(errors), ann.got) == (1, b"a")
