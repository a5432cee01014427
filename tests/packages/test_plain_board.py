"""An evening on the plain board."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.packages.installs import environment_with, install, install_the_example
from tests.web.board.drivers import legal_moves, make_move
from tests.web.player import TV, finish, play
from tests.web.test_access import faults_on
from tests.web.visitors import Visitors, serve

FITS = "board => board.scrollHeight <= board.clientHeight + 1"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    site = install_the_example(folder / "site")
    source = Path(__file__).with_name("orchard.py").read_text(encoding="utf-8")
    install(site, "orchard", {"orchard": "orchard:RULES"}, source)
    with serve(folder, environment=environment_with(site)) as server:
        yield server


@pytest.fixture
def visitors(browser, server):
    visitors = Visitors(browser, server)
    yield visitors
    assert not visitors.close()


def plays_first(player):
    player.pick = lambda moves: moves[0]
    return player


def test_a_phone_a_bot_and_a_television_with_a_hint_an_undo_and_a_look_back(visitors):
    mia = plays_first(visitors.player(language="de"))
    mia.go_home().sees("Verrückte Achten")
    expect(mia.control("learn:crazy-eights")).to_have_count(0)
    mia.open_table("crazy-eights", bots=1).open_person("Mia")
    mia.choose("hints"), mia.close_dialogs()
    tv = visitors.player(TV).watch_on_tv(mia)
    mia.deal()
    play(mia, until="move")
    hand = mia.game["screen"]["heaps"][2]["cards"]
    tv.wait_for(".board .plain-backs")
    assert not any(f'"{card}"' in json.dumps(tv.received) + tv.page.content() for card in hand)
    mia.tap("hint"), mia.wait_for("[data-hint=now]")
    assert not faults_on([("phone", mia), ("television", tv)])
    make_move(mia.page, "draw")
    expect(mia.page.locator(".own .kt-spot")).to_have_count(len(hand) + 1)
    mia.tap("undo")
    expect(mia.page.locator(".own .kt-spot")).to_have_count(len(hand))
    finish(mia)
    assert any(line.startswith("Mia legt ") for line in mia.heard())
    mia.tap("look-back")
    expect(mia.page.locator("dialog .plain-fans .kt-spot")).to_have_count(2 * len(hand))


@pytest.mark.parametrize("size", [(320, 568), (640, 360)], ids=str)
def test_five_seats_and_a_large_hand_fit_a_small_phone(visitors, size):
    mia = visitors.player(size, language="de").open_table("crazy-eights", bots=4)
    mia.deal()
    while len(mia.game["screen"]["heaps"][2]["cards"]) < 12:
        play(mia, until="move")
        make_move(mia.page, legal_moves(mia.page)[-1])
    play(mia, until="move")
    assert mia.page.locator(".board").evaluate(FITS)
    boxes = [spot.bounding_box() for spot in mia.page.locator(".own .kt-spot").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 40


def test_a_shared_device_by_keyboard_in_a_game_with_its_own_cards_words_and_middle(visitors):
    mia = visitors.player((800, 700), keyboard=True).open_table("orchard")
    mia.add_person("Tom")
    mia.sees("Obst & <b>Co</b>")
    mia.deal()
    play(mia, until="move").act("move")
    play(mia, until="move")
    assert mia.game["screen"]["seat"] == 1
    expect(mia.page.locator(".other [data-card]")).to_have_count(0)
    mia.act("move")
    play(mia, until="move")
    mia.page.locator(".own-middle", has_text="round 1").click()
    mia.until(lambda: "Mia lagert ein." in mia.heard())
    play(mia, until="move")
    make_move(mia.page, next(it for it in legal_moves(mia.page) if it.startswith("bury")), True)
    mia.until(lambda: "Tom: bury" in mia.heard())
    finish(mia)
    assert len(mia.game["sheet"]) == 2
