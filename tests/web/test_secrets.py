"""Nothing secret is spoken aloud, or shown before its owner asks."""

from playwright.sync_api import expect

from kartentisch.core.spec import stacked
from kartentisch.games.biberbande.cards import DECK, NAMES
from tests.web.board.drivers import make_move, press, spot
from tests.web.fingers import Fingers
from tests.web.parties import short_table
from tests.web.player import play


def test_f22_the_room_hears_the_same_whichever_card_is_drawn(visitors_with, tmp_path):
    heard = []
    for card in ("0", "swap"):
        top = stacked(DECK, NAMES, f"1 2 3 4  5 6 7 8  9 {card}")
        visitors = visitors_with(shuffles=[top], database=tmp_path / card)
        mia = short_table(visitors, "biberbande")
        mia.open_person("Mia")
        mia.choose("hints"), mia.choose("aloud")
        mia.close_dialogs()
        mia.deal()
        visitors.player().join(mia, "Tom")
        make_move(play(mia, until="move").page, "draw")
        drawn = f"{mia.words('prompt.drawn', 'biberbande')} {mia.words('lead.glow')}"
        mia.hears(drawn)
        mia.tap("hint")
        mia.until(lambda mia=mia: mia.heard("aloud")[-1] == mia.words("lead.hand"))
        press(spot(mia.page, "draw"))
        mia.until(lambda mia=mia: mia.heard("aloud")[-2] == mia.words("play.refused"))
        heard.append(mia.heard("aloud")[mia.heard("aloud").index(drawn) :])
    assert heard[0] == heard[1]


def test_f22_anybody_can_cover_their_cards_and_a_reload_does_not_uncover_them(visitors):
    mia = short_table(visitors, "tippi-toppi")
    mia.deal()
    play(mia, until="move").tap("menu", "cover")
    for _ in range(2):
        mia.sees(mia.words("handover.covered"))
        expect(mia.page.locator("[data-card]")).to_have_count(0)
        mia.page.reload()
    mia.tap("hand-over")
    expect(mia.page.locator(".own [data-card]")).to_have_count(4)


def test_f22_another_seat_s_cards_show_only_after_a_hand_over(visitors):
    mia = short_table(visitors, "tippi-toppi", bots=0)
    mia.add_person("Ben")
    mia.deal()
    play(mia, until="move").open_person("Ben")
    mia.tap("show")
    mia.sees(mia.words("handover.title", name="Ben"))
    assert 1 not in [state["you"]["seat"] for state in mia.states]
    expect(mia.page.locator("[data-card]")).to_have_count(0)


def test_an_undo_that_overtakes_a_hand_over_uncovers_nothing(visitors):
    mia = visitors.player()
    fingers = Fingers(mia)
    mia.open_table("tippi-toppi").add_person("Ben")
    mia.deal()
    play(mia, until="move")
    # As on a slow network, the table has not yet heard that the cards were put away.
    fingers.hold_back("show")
    mia.act("move")
    mia.wait_for(".handover")
    mia.tap("undo", "grant-undo")
    mia.until(lambda: mia.game["taken_back"])
    mia.drawn()
    assert mia.states[-1]["you"]["seat"] is not None
    assert mia.page.locator(".board[data-mode=play]").count() == 0
    fingers.let_through()
    expect(play(mia, until="move").page.locator(".own [data-card]")).to_have_count(4)
