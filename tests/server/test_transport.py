"""However messages are cut up or crowded together, each gets its answer, in order."""

import asyncio
import json
from unittest.mock import ANY, Mock, call

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.exceptions import InvalidState
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side, State

from kartentisch.server.transport import transport_class
from tests.server.clients import Client


def test_commands_that_arrive_together_are_answered_in_order_each_after_its_state(server):
    ann, paces = Client(server, server.create()), ["slow", "fast", "normal"] * 7
    commands = [{"type": "adjust", "id": str(n), "pace": pace} for n, pace in enumerate(paces)]
    frames = [Frame(Opcode.TEXT, json.dumps(one).encode()).serialize(mask=True) for one in commands]
    ann.socket.socket.sendall(b"".join(frames))
    heard = [(ann.next("done")["id"], ann.table["pace"]) for _ in commands]
    assert heard == [(one["id"], one["pace"]) for one in commands]
    ann.do("adjust", pace="slow")


@pytest.mark.parametrize("name", ["Ann", "李雷"])
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_message_may_come_in_pieces_and_in_any_script(server, name, is_cut):
    ann = Client(server, server.create())
    edit = {"type": "edit", "id": "1", "person": ann.person, "name": f"{name} B"}
    text = json.dumps(edit, ensure_ascii=False)
    ann.socket.send([text[:9], text[9:]] if is_cut else text)
    assert ann.next("done", "refused")["type"] == "done"
    assert ann.about(ann.person)["name"] == f"{name} B"


@pytest.fixture
async def socket():
    made = transport_class(1000)(uvicorn.Config(Mock(), log_config=None), ServerState(), {})
    made.transport, made.conn.state = Mock(is_closing=lambda: False), State.OPEN
    return made


async def test_a_text_that_is_not_utf_8_closes_the_socket(socket):
    socket.handle_text(Frame(Opcode.TEXT, b"\xff"))
    assert socket.queue.get_nowait()["code"] == 1007


async def test_reading_stops_once_a_message_waits_behind_another(socket):
    socket.handle_text(Frame(Opcode.TEXT, b"1"))
    assert not socket.transport.pause_reading.called
    socket.handle_text(Frame(Opcode.TEXT, b"2"))
    assert socket.transport.pause_reading.called


async def test_what_is_unsent_is_written_together_before_hanging_up(socket):
    socket.send_now(b"a")
    socket.send_now(b"b")
    socket.hang_up(1008)
    socket.send_now(b"too late")
    await asyncio.sleep(0)
    assert socket.transport.method_calls == [
        call.write(b"\x81\x01a\x81\x01b"),
        call.writelines(ANY),
    ]


async def test_a_busy_server_takes_a_message_that_comes_just_before_the_end(socket):
    socket.rounds._is_busy, socket.rounds._note = True, Mock()
    socket.conn, socket.handshake_complete = Protocol(Side.SERVER), True
    socket.data_received(Frame(Opcode.TEXT, b"bye").serialize(mask=True))
    assert socket.queue.empty()
    socket.eof_received()
    assert socket.queue.get_nowait()["bytes"] == b"bye"


async def test_what_is_unsent_is_written_before_the_server_stops(socket):
    socket.handshake_complete = True
    socket.send_now(b"a")
    socket.shutdown()
    assert socket.transport.method_calls[0] == call.write(b"\x81\x01a")


async def test_a_socket_whose_round_fails_is_dropped_and_troubles_no_table(socket):
    socket.conn, socket.handshake_complete = Protocol(Side.SERVER), True
    frames = [Frame(Opcode.TEXT, b"\xff"), Frame(Opcode.CLOSE, b"")]
    with pytest.raises(InvalidState):
        socket.data_received(b"".join(frame.serialize(mask=True) for frame in frames))
    socket.send_now(b"a")
    socket.hang_up(1008)
    assert socket.transport.method_calls == [call.abort()]
