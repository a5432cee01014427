"""A first visit, and then a train with no network."""

import json
import threading

from playwright.sync_api import expect

import kartentisch as kt
from tests.pocket import sites
from tests.pocket.sites import weights
from tests.pocket.travellers import EMPTY_CACHES
from tests.web.board.drivers import make_move
from tests.web.parties import SHORTEST, leave_to_bot
from tests.web.player import finish, play

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
# In front of a worker's script. It takes a small module with `ref.test`, and crashes in using it.
IOS_18 = """{
  const {compile, Module} = WebAssembly;
  const check = (code) => {
    const bytes = new Uint8Array(code.buffer ?? code);
    const isRefTest = (byte, at) => byte === 0xfb && bytes[at + 1] === 0x14;
    if (bytes.length < 10_000 && bytes.some(isRefTest)) {
      reportError(new Error("the page has crashed"));
      close();
    }
    return code;
  };
  WebAssembly.compile = (code) => compile(check(code));
  WebAssembly.Module = new Proxy(Module, {construct: (_, [code]) => new Module(check(code))});
}"""
HAS_ENGINE = """async () => {
  const {parts} = JSON.parse((await (await fetch("sw.js")).text()).match(/SITE=(.*?\\]\\});/)[1]);
  return (await Promise.all(parts.map(({path}) => caches.match(path)))).every(Boolean);
}"""


def on_the_train(traveller, host):
    traveller.go_home().ready()
    host.is_reachable = False
    traveller.context.set_offline(True)
    traveller.page.reload()
    return traveller


def test_the_typeface_is_there_without_a_network(travellers, host):
    mia = on_the_train(travellers(), host)
    load = "Promise.all([...document.fonts].map((face) => face.load().then(() => face.status)))"
    assert mia.page.evaluate(load) == ["loaded"] * 2


def test_a_cache_that_another_page_of_the_host_has_emptied_fills_again(travellers, host):
    mia = travellers().go_home().ready()
    mia.page.evaluate(EMPTY_CACHES)
    mia.page.reload()
    mia.until(lambda: mia.page.evaluate(HAS_ENGINE))

    mia.ready().page.evaluate(EMPTY_CACHES)  # and this time it stays open
    mia.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    mia.until(lambda: mia.page.evaluate(HAS_ENGINE))
    on_the_train(mia, host).tap("quick:biberbande")
    mia.wait_for(".board")


def test_an_iphone_hears_of_its_home_screen_and_is_spared_what_crashes_it(
    travellers, host, staged, tmp_path
):
    crashing = dict.fromkeys(["app/worker.js", "app/thinker.js"], lambda script: IOS_18 + script)
    sites.publish(staged, tmp_path / "site", crashing)
    host.folder = tmp_path / "site"
    mia = travellers(user_agent=IPHONE)
    mia.page.add_init_script("navigator.standalone = false")
    mia.go_home().sees("open it there once while you are online", "#notices")
    finish(on_the_train(mia, host).short_game("biberbande"))  # its shuffles are not seeded


def test_the_start_page_works_while_the_engine_is_on_its_way(travellers, host):
    may_arrive, asked = threading.Event(), []
    host.before_sending = lambda name: name.endswith("wasm.packed") and may_arrive.wait(60)
    mia = travellers("de")
    mia.context.on("request", lambda request: asked.append(request.url))
    mia.go_home().tap("rules:biberbande", "close")
    mia.until(lambda: 0.1 < mia.page.evaluate("document.querySelector('progress').value") < 1)
    assert not mia.violations()
    mia.sees(mia.words("start.several_phones"))
    mia.tap("quick:biberbande")
    may_arrive.set()
    mia.wait_for(".board")

    page, engine = weights(host)
    assert page <= 200_000 and engine <= 9_000_000
    assert {url for url in asked if not url.startswith((host.home, "blob:", "data:"))} == set()
    mia.tap("menu")
    assert mia.page.locator("[data-key=invite], [data-key=tv], .qr").count() == 0


def test_each_game_outlasts_a_reload_and_its_record_replays_in_the_library(travellers, host):
    mia = on_the_train(travellers(), host)
    for game in SHORTEST:
        cards = mia.go_home().short_game(game).make_moves(1)
        mia.reload()
        assert play(mia, until="move").game["screen"] == cards
        if game == "tap-the-stack":  # whose short game is still long
            mia.make_moves(2), leave_to_bot(mia)
        finish(mia)
        replayed = kt.replay(mia.download("download"))
        assert replayed.is_over and list(replayed.scores) == mia.game["result"]["scores"]


def test_lessons_hints_undo_a_shared_device_and_looking_back(travellers, host):
    mia = on_the_train(travellers("de"), host)
    mia.go_home().tap("learn:tap-the-stack")
    play(mia, until="move").wait_for("[data-hint=now]")

    mia.go_home().open_table("biberbande", bots=1).choose(SHORTEST["biberbande"])
    mia.open_person("Mia"), mia.choose("hints"), mia.close_dialogs(), mia.deal()
    cards = play(mia, until="move").game["screen"]
    mia.tap("hint")
    mia.wait_for(".status .hint p")
    make_move(mia.page, next(m["hint"] for m in mia.received if m.get("hint"))["move"])
    mia.tap("undo")
    mia.until(lambda: mia.game["taken_back"])
    assert mia.game["screen"] == cards
    finish(mia)
    mia.tap("look-back", "next")
    mia.wait_for("dialog .board")
    mia.page.locator(".finding.costly").first.click()
    mia.tap("retry")
    play(mia, until="move")

    mia.go_home().open_table("biberbande").add_person("Ben")
    mia.deal()
    play(mia, until="hand-over")
    expect(mia.page.locator(".bb-slot [data-card]:visible")).to_have_count(0)
    mia.act("hand-over")
    mia.wait_for(".board [data-spot=looked]")


def test_a_start_from_saved_memory_shuffles_anew(travellers, host, built):
    host.folder = built / "site"  # whose shuffles are not seeded
    mia, deals = travellers(), []
    for _ in range(2):
        mia.go_home().ready().page.reload()
        mia.tap("quick:tap-the-stack")
        deals.append(json.dumps(play(mia, until="move").game["screen"]))
    assert deals[0] != deals[1]
