"""The pocket edition's Web Worker, asked as the tests ask a server."""

import base64
import shutil

import httpx
import pytest

from tests.pocket.sites import Host
from tests.server.clients import Client

START = """(address) => {
  const worker = new Worker(address, {type: "module", name: "test"});
  const ports = [];
  window.open_ = (errand) => {
    const {port1, port2} = new MessageChannel();
    worker.postMessage(errand, [port2]);
    const start = (queue) => (port1.onmessage = ({data}) => queue.enqueue(data));
    const inbox = new ReadableStream({start});
    return ports.push({port: port1, inbox: inbox.getReader()}) - 1;
  };
  window.send = (at, text) => ports[at].port.postMessage(text);
  window.receive = async (at) => (await ports[at].inbox.read()).value;
}"""
ASK = """async (request) => {
  const body = new Blob([Uint8Array.from(atob(request.body), (sign) => sign.charCodeAt(0))]);
  const [status, answer] = await receive(open_({request: {...request, body}}));
  return [status, new TextDecoder("utf-8", {ignoreBOM: true}).decode(answer)];
}"""


class Worker(httpx.BaseTransport):
    def __init__(self, page, address):
        self.page = page
        self.http = httpx.Client(base_url="http://pocket/", transport=self, trust_env=False)
        page.evaluate(START, address)

    def handle_request(self, request):
        asked = {
            "method": request.method,
            "route": request.url.raw_path.decode().removeprefix("/api/"),
            "token": request.headers.get("authorization", ""),
            "body": base64.b64encode(request.read()).decode(),
        }
        status, text = self.page.evaluate(ASK, asked)
        return httpx.Response(status, content=text.encode())

    def post(self, path, **body):
        return self.http.post(path, json=body)

    def connect(self, route):
        return _Port(self.page, self.page.evaluate("socket => open_({socket})", route))


class _Port:
    def __init__(self, page, number):
        self._page, self._number = page, number

    def send(self, text):
        self._page.evaluate("([at, text]) => send(at, text)", [self._number, text])

    def recv(self, _timeout):
        return self._page.evaluate("at => receive(at)", self._number)

    def close(self):
        self.send("")


@pytest.fixture(scope="module")
def server(browser, site, tmp_path_factory):
    folder = shutil.copytree(site, tmp_path_factory.mktemp("pocket") / "site")
    (folder / "index.html").write_text("<title>No page, which would start a worker too</title>")
    (script,) = folder.glob("*/worker.js")
    with Host(folder) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.home)
        yield Worker(page, script.relative_to(folder).as_posix())
        Client.close_all()
