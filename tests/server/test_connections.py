"""A request that never ends is closed, and one that is only slow is not."""

import asyncio
import contextlib
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn

from kartentisch.limits import Limits
from kartentisch.server.connections import connection_class
from kartentisch.server.listening import LOOP
from kartentisch.server.settings import Settings
from tests.server.clients import Client
from tests.server.running import PATIENCE, Server, until

LIMITS = {"request_seconds": 1}
LONG = 3
"""Seconds, well beyond the limit."""
BIG = 30_000_000


def head(path, length=0, method="POST"):
    return (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
    )


def connected(port):
    return socket.create_connection(("127.0.0.1", port), PATIENCE)


def is_closed_in_the_end(port, first, again=b""):
    """The client says `first`, then `again` and again."""
    with connected(port) as client:
        client.settimeout(0.1)
        client.sendall(first)
        deadline = time.monotonic() + 20
        try:
            while time.monotonic() < deadline:
                with contextlib.suppress(TimeoutError):
                    client.sendall(again)
                    if not client.recv(65_536):
                        return True
        except ConnectionError:
            return True
    return False


def test_a_request_that_never_ends_is_closed_and_a_quiet_socket_is_not(tmp_path):
    start = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    ways = {
        "nothing": (b"",),
        "half a head": (start,),
        "endless headers": (start, b"X: " + b"y" * 200 + b"\r\n"),
        "a second request that stops": (start + b"\r\n" + start, b"X"),
        "a body that stops": (head("/api/tables", 1000) + b"{",),
        "a body that trickles": (head("/api/tables", 60_000), b" "),
        "a body that is never read": (head("/healthz", 10**12, "GET"), b" " * 5000),
        "an import that trickles": (head("/api/families/import", 10**6), b" "),
    }
    with Server(tmp_path, limits=LIMITS) as server, ThreadPoolExecutor(len(ways)) as threads:
        ann = Client(server, server.create())
        closed = threads.map(lambda way: is_closed_in_the_end(server.port, *way), ways.values())
        assert dict(zip(ways, closed, strict=True)) == dict.fromkeys(ways, True)
        ann.do("adjust", pace="slow")


async def app(scope, receive, send):
    """It reads the body, at `/late` after a while, and answers with its length or with `/big`."""
    await asyncio.sleep(LONG if scope["path"] == "/late" else 0)
    length, message = 0, {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        length += len(message.get("body", b""))
    body = bytes(BIG) if scope["path"] == "/big" else b"got %d" % length
    headers = [(b"content-length", b"%d" % len(body)), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@contextlib.contextmanager
def serving(proxies=(), **limits):
    http = connection_class(Settings(trusted_proxies=proxies, limits=Limits(**LIMITS | limits)))
    server = uvicorn.Server(
        uvicorn.Config(app, http=http, loop=LOOP, lifespan="off", log_config=None)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield port, server.server_state.connections
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def rest_of(client):
    with client.makefile("rb") as answer:
        return answer.read()


def test_a_request_that_is_read_after_the_shutdown_is_dropped():
    async def as_on_windows(connection):
        connection.shutdown()
        connection.data_received(head("/"))

    with serving() as (port, connections), connected(port) as client:
        until(lambda: connections)
        [one] = connections
        asyncio.run_coroutine_threadsafe(as_on_windows(one), one.loop).result(PATIENCE)
        assert rest_of(client) == b""


def upload_slowly(port):
    with connected(port) as client:
        client.sendall(head("/", 30_000))
        for _ in range(30):
            client.sendall(bytes(1000)), time.sleep(LONG / 30)
        return rest_of(client).endswith(b"got 30000")


def upload_to_a_busy_server(port):
    with connected(port) as client:
        client.sendall(head("/late", BIG) + bytes(BIG))
        return rest_of(client).endswith(b"got %d" % BIG)


def wait_for_a_slow_answer(port):
    with connected(port) as client:
        client.sendall(head("/late"))
        return rest_of(client).endswith(b"got 0")


def download_slowly(port):
    with connected(port) as client:
        client.sendall(head("/big"))
        count = 0
        for _ in range(30):
            count += len(client.recv(65_536))
            time.sleep(LONG / 30)
        return count + len(rest_of(client)) > BIG


def test_what_is_only_slow_gets_through():
    ways = upload_slowly, upload_to_a_busy_server, wait_for_a_slow_answer, download_slowly
    with serving() as (port, _), ThreadPoolExecutor(len(ways)) as threads:
        assert list(threads.map(lambda way: way(port), ways)) == [True] * len(ways)


def test_a_download_that_nobody_reads_is_closed():
    with serving() as (port, connections), connected(port) as client:
        client.sendall(head("/big"))
        client.recv(1)
        until(lambda: not connections, "the connection to close")


@pytest.mark.parametrize(("proxies", "served"), [((), 20), (("127.0.0.1",), 25)])
def test_one_address_has_only_so_many_connections_unless_it_is_a_proxy(proxies, served):
    def is_served(client):
        with client, contextlib.suppress(ConnectionError):
            client.sendall(head("/"))
            return rest_of(client).endswith(b"got 0")
        return False

    with serving(proxies, request_seconds=30, sockets_per_address=20) as (port, connections):
        for _ in range(2):  # closed ones do not count
            clients = [connected(port) for _ in range(25)]
            assert sum(map(is_served, reversed(clients))) == served
            until(lambda: not connections)
