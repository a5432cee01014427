"""A television as the table, and one device for everybody."""

import pytest
from playwright.sync_api import expect

from tests.web.parties import SHORTEST, each_game, short_table
from tests.web.player import LAPTOP, TV, play


@each_game("en")
def test_the_tv_invites_then_shows_only_the_public_table(visitors, game, language):
    tv = visitors.player(TV, language).go_home()
    tv.tap("tv")
    tv.sees(tv.words("lobby.no_host"))
    tv.wait_for(".invitation .caution")
    assert tv.page.locator(".qr").bounding_box()["width"] > 300
    mia = visitors.player(language=language).join(tv, "Mia")
    mia.choose(f"game:{game}")
    mia.add_bot()
    mia.choose(SHORTEST[game])
    mia.choose("pace:instant")
    mia.deal()
    tv.wait_for(".board[data-mode=watch]")
    for _ in range(2):
        play(mia, until="move").act("move")
    mia.tap("menu", "end", "yes")
    tv.wait_for(".ending")
    games = [state["game"] for state in tv.states if state["game"]]
    assert len(games) > 3
    for seen in games:
        assert seen["screen"]["seat"] is None
        assert seen["looks"] == seen["legal_moves"] == seen["legal_signals"] == []


def test_a_host_opens_the_tv_view_beside_their_own_seat(visitors):
    mia = short_table(visitors, "tap-the-stack", size=LAPTOP)
    mia.deal()
    with mia.context.expect_page() as opened:
        mia.tap("menu", "tv")
    opened.value.locator(".tv .board[data-mode=watch]").wait_for()
    mia.page.reload()
    mia.wait_for(".board[data-mode=play]")
    mia.tap("menu", "unplug")
    expect(opened.value.locator(".lone")).to_contain_text(mia.words("refused.removed"))


@each_game()
def test_one_device_covers_the_cards_between_its_players(visitors, game, language):
    shared = short_table(visitors, game, language=language)
    shared.add_person("Ben")
    remote = visitors.player(language=language).join(shared, "Tom")
    shared.deal()
    seats = {"Mia": 0, "Ben": shared.states[-1]["you"]["seats"][1]}
    for name in ("Mia", "Ben", "Mia"):
        play(shared, remote, until="hand-over", by=shared)
        shared.sees(shared.words("handover.title", name=name), ".handover")
        assert shared.game["screen"]["seat"] is None
        assert shared.page.locator(".board[data-mode=play]").count() == 0
        shared.act("hand-over")
        assert shared.game["screen"]["seat"] == seats[name]


@pytest.mark.parametrize("language", ["de", "en"])
def test_high_speed_is_refused_on_a_shared_device(visitors, language):
    shared = visitors.player(language=language).open_table("tippi-toppi")
    shared.add_person("Ben")
    shared.choose("option.speed")
    shared.tap("deal")
    shared.sees(shared.words("refused.shared_device"), ".notice")
    expect(shared.page.locator(".lobby")).to_be_visible()
