"""Nobody holds up the table."""

from playwright.sync_api import expect

from tests.web.parties import couple, each_game, short_table
from tests.web.player import play


@each_game()
def test_a_bot_minds_the_seat_of_a_host_who_walks_away(visitors, game, language):  # F8
    mia, tom = couple(visitors, game, language=language)
    table = mia.page.url
    mia.page.goto("about:blank")
    tom.sees(tom.words("news.away", name="Mia"), ".status")
    tom.tap("mind")
    play(tom, until="move")
    assert tom.words("news.host.you", name="Tom") in tom.heard()
    assert {state["you"]["seat"] for state in tom.states if state["game"]} == {1}
    expect(tom.control("take-back")).to_have_count(0)
    mia.page.goto(table)
    mia.tap("take-back")
    play(tom, mia, until="move", by=mia)


@each_game("en")
def test_the_host_nudges_pauses_removes_and_ends(visitors, game, language):
    mia, tom = couple(visitors, game, language=language)
    mia.open_person("Tom")
    mia.tap("nudge")
    tom.sees(tom.words("people.nudged", name="Tom", other="Mia"), ".notice")
    mia.close_dialogs()

    mia.tap("menu", "pause")
    tom.sees(tom.words("status.paused"), ".status")
    mia.until(lambda: mia.wanted() is None)
    mia.tap("resume")
    play(mia, until="move")

    mia.open_person("Tom")
    mia.tap("remove", "yes")
    tom.sees(tom.words("refused.removed"))
    expect(tom.page.locator(".board")).to_have_count(0)

    mia.close_dialogs()
    mia.tap("menu", "end", "yes")
    mia.sees(mia.words("ending.host"))


def test_a_locked_table_turns_newcomers_away(visitors):
    mia = visitors.player().open_table("biberbande")
    mia.tap("menu")
    mia.choose("lock")
    tom = visitors.player()
    tom.page.goto(f"{tom.home}#t={mia.code}")
    tom.enter("name", "Tom")
    tom.sees(tom.words("refused.table_locked"), ".fault")
    mia.tap("lock")
    mia.until(lambda: not mia.states[-1]["table"]["locked"])
    tom.tap("name-go")
    tom.wait_for(".lobby")


def test_whoever_leaves_is_back_on_the_start_page(visitors):
    mia, tom = couple(visitors, "biberbande")
    tom.open_person("Tom")
    tom.tap("remove", "yes")
    tom.wait_for(".box")
    mia.until(lambda: mia.words("news.left", name="Tom") in mia.heard())


@each_game()
def test_a_latecomer_watches_and_takes_over_a_bot_with_consent(visitors, game, language):
    mia = short_table(visitors, game, language=language)
    mia.deal()
    oma = visitors.player(language=language).join(mia, "Oma")
    oma.sees(oma.words("status.next_game"), ".status")
    oma.wait_for(".board[data-mode=watch]")
    oma.tap("ask-seat")
    mia.tap("decline")
    oma.tap("ask-seat")
    mia.tap("grant")
    play(mia, oma, until="move", by=oma)


def test_a_latecomer_is_dealt_into_the_rematch(visitors):
    mia = short_table(visitors, "tap-the-stack")
    mia.deal()
    oma = visitors.player().join(mia, "Oma")
    mia.tap("menu", "end", "yes", "rematch")
    oma.wait_for(".board[data-mode=play]")


def test_a_dawdler_is_nudged_and_an_absent_host_stood_in_for(visitors_with):  # F8
    visitors = visitors_with(limits={"patience_seconds": 1})
    mia, tom = couple(visitors, "tippi-toppi")
    tom.sees(tom.words("status.overdue", name="Mia"), ".status")
    tom.tap("nudge")
    mia.sees(mia.words("people.nudged", name="Mia", other="Tom"), ".notice")
    mia.tap("menu", "pause")
    tom.sees(tom.words("status.paused"), ".status")
    mia.page.close()
    tom.tap("resume")
    tom.until(lambda: not tom.states[-1]["table"]["paused"])
