"""Lost connections, second tabs and other browsers."""

import json

from playwright.sync_api import expect

from tests.web.board.drivers import legal_moves, spot
from tests.web.parties import couple, each_game, short_table
from tests.web.player import play


def test_the_page_comes_back_after_a_lost_network_and_a_reload(visitors):  # F5
    mia, tom = couple(visitors, "tap-the-stack")
    tom.context.set_offline(True)
    tom.sees(tom.words("page.offline"), ".offline")
    while mia.game["screen"]["turn"] == 0:
        mia.act(mia.wanted())
    tom.context.set_offline(False)
    expect(tom.page.locator(".offline")).to_have_count(0)
    tom.until(lambda: tom.wanted() == "move")
    moves = legal_moves(tom.page)
    tom.page.reload()
    tom.until(lambda: legal_moves(tom.page) == moves)


def test_the_game_goes_on_after_the_server_restarts(visitors_with):  # F5
    visitors = visitors_with()
    mia, tom = couple(visitors, "biberbande", language="de")
    visitors.server.stop()
    mia.sees(mia.words("page.offline"), ".offline")
    spot(mia.page, "draw").tap()
    visitors.server.start()
    mia.until(lambda: "discard" in legal_moves(mia.page))
    tom.until(lambda: tom.game["version"] == mia.game["version"])


def test_a_move_whose_answer_is_lost_is_made_once(visitors):  # F3
    plays = []

    def lose_the_first_answer(page_side):
        server_side, is_first = page_side.connect_to_server(), not plays

        def up(text):
            if json.loads(text)["type"] == "play":
                plays.append(text)
            server_side.send(text)

        def down(text):
            if not (is_first and plays):
                page_side.send(text)
            elif json.loads(text)["type"] == "done":
                page_side.close()

        page_side.on_message(up)
        server_side.on_message(down)

    mia = visitors.player()
    mia.page.route_web_socket("**/api/socket", lose_the_first_answer)
    mia.go_home().tap("quick:biberbande")
    play(mia, until="move")
    version = mia.game["version"]
    spot(mia.page, "draw").dblclick()
    mia.until(lambda: len(plays) == 2 and mia.received[-1].get("repeat"))
    assert plays[0] == plays[1]
    assert mia.game["version"] == version + 1
    assert not [message for message in mia.received if message["type"] == "refused"]


def test_a_socket_that_has_silently_died_is_replaced(visitors):  # F5
    sockets = []

    def mute_the_first(page_side):
        sockets.append(page_side)
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda text: (asleep and len(sockets) == 1) or page_side.send(text))

    asleep = False
    mia = visitors.player()
    mia.page.clock.install()
    mia.page.route_web_socket("**/api/socket", mute_the_first)
    mia.open_table("biberbande")
    asleep = True
    visitors.player().join(mia, "Tom")
    mia.page.clock.run_for(16_000)
    mia.sees("Tom")
    assert len(sockets) > 1


@each_game("en")
def test_a_seat_works_in_two_tabs_and_moves_by_private_link(visitors, game, language):  # F6
    mia = short_table(visitors, game, language=language)
    mia.deal()
    tab = visitors.another_tab(mia)
    tab.page.goto(mia.page.url)
    mia.tap("menu", "carry")
    link = mia.control("private").input_value()
    mia.close_dialogs()
    elsewhere = visitors.player(language=language)
    elsewhere.page.goto(f"{elsewhere.home}#{link.split('#')[1]}.")
    for player in (tab, elsewhere):
        play(player, until="move")
        version = player.game["version"]
        player.act("move")
        mia.until(lambda version=version: mia.game["version"] > version)
    assert "key=" not in elsewhere.page.url
    elsewhere.page.reload()
    elsewhere.wait_for(".board[data-mode=play]")
