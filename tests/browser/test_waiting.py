"""Nobody holds up the table."""

from playwright.sync_api import expect

from tests.browser.parties import couple, each_game, short_table
from tests.browser.player import play


@each_game()
def test_a_bot_minds_the_seat_of_a_host_who_walks_away(house, game, language):  # F8
    mia, tom = couple(house, game, language=language)
    table = mia.page.url
    mia.page.goto("about:blank")
    tom.sees(tom.words("news.away", name="Mia"), ".strip")
    tom.tap("mind")
    play(tom, until="move")
    assert tom.words("news.host", name="Tom") in tom.heard()
    assert {state["you"]["seat"] for state in tom.states if state["game"]} == {1}
    expect(tom.control("take-back")).to_have_count(0)
    mia.page.goto(table)
    mia.tap("take-back")
    play(tom, mia, until="move", by=mia)


@each_game("en")
def test_the_host_nudges_pauses_removes_and_ends(house, game, language):
    mia, tom = couple(house, game, language=language)
    mia.open_person("Tom")
    mia.tap("nudge")
    tom.sees(tom.words("people.nudged", name="Tom", other="Mia"), ".notice")
    mia.close_dialogs()

    mia.tap("menu", "pause")
    tom.sees(tom.words("strip.paused"), ".strip")
    assert mia.wanted() is None
    mia.tap("resume")
    play(mia, until="move")

    mia.open_person("Tom")
    mia.tap("remove", "yes")
    tom.sees(tom.words("refused.removed"))
    expect(tom.page.locator(".felt")).to_have_count(0)

    mia.close_dialogs()
    mia.tap("menu", "end", "yes")
    mia.sees(mia.words("ending.host"))


def test_a_locked_table_turns_newcomers_away(house):
    mia = house.player().open_table("biberbande")
    mia.tap("menu")
    mia.choose("lock")
    tom = house.player()
    tom.page.goto(f"{tom.home}#t={mia.code}")
    tom.enter("name", "Tom")
    tom.sees(tom.words("refused.table_locked"), ".fault")
    mia.tap("lock")
    mia.until(lambda: not mia.states[-1]["table"]["locked"])
    tom.tap("name-go")
    tom.wait_for(".lobby")


def test_whoever_leaves_is_back_on_the_start_page(house):
    mia, tom = couple(house, "biberbande")
    tom.open_person("Tom")
    tom.tap("remove", "yes")
    tom.wait_for(".box")
    mia.until(lambda: mia.words("news.left", name="Tom") in mia.heard())


@each_game()
def test_a_latecomer_watches_and_takes_over_a_bot_with_consent(house, game, language):
    mia = short_table(house, game, language=language)
    mia.deal()
    oma = house.player(language=language).join(mia, "Oma")
    oma.sees(oma.words("strip.next_game"), ".strip")
    oma.wait_for(".felt[data-mode=watch]")
    oma.tap("ask-seat")
    mia.tap("decline")
    oma.tap("ask-seat")
    mia.tap("grant")
    play(mia, oma, until="move", by=oma)


def test_a_latecomer_is_dealt_into_the_rematch(house):
    mia = short_table(house, "tap-the-stack")
    mia.deal()
    oma = house.player().join(mia, "Oma")
    mia.tap("menu", "end", "yes", "rematch")
    oma.wait_for(".felt[data-mode=play]")


def test_a_dawdler_is_nudged_and_an_idle_host_replaced(house_with):  # F8
    house = house_with(limits={"patience_seconds": 1})
    mia, tom = couple(house, "tippi-toppi")
    tom.sees(tom.words("strip.overdue", name="Mia"), ".strip")
    tom.tap("nudge")
    mia.sees(mia.words("people.nudged", name="Mia", other="Tom"), ".notice")
    mia.tap("menu", "pause")
    tom.tap("be-host", "resume")
    play(mia, until="move")
