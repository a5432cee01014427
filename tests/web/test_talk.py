"""A bot's excuse, and the coach's signals, on a small phone."""

import json

from playwright.sync_api import expect

import kartentisch as kt
from tests.games.tippi_toppi.test_talk import spoilt_plan
from tests.web.board.drivers import make_move
from tests.web.parties import couple, short_table
from tests.web.test_access import faults_on
from tests.web.test_after import DROP


def test_a_bot_says_why_it_plays_on_a_pile_that_was_to_be_left(visitors):
    mia = short_table(visitors, "tippi-toppi", bots=1, language="de")
    mia.choose(f"first:{mia.states[-1]['you']['people'][0]}")
    mia.deal()
    mia.until(lambda: mia.game and mia.game["legal_moves"])
    for pile in range(1, 5):
        make_move(mia.page, f"say leave {pile}")
    make_move(mia.page, mia.game["legal_moves"][0])
    mia.sees("Entschuldige", ".notice")


def test_a_child_who_is_read_to_hears_a_partner_s_signals(visitors):
    mia, tom = couple(visitors, "tippi-toppi", language="de")
    mia.open_person("Mia")
    mia.choose("aloud")
    mia.close_dialogs()
    make_move(mia.page, "say want 1")
    make_move(tom.page, "say leave 2")
    mia.until(lambda: any(it.startswith("Tom bittet") for it in mia.heard("whole")))
    mia.until(lambda: mia.words("lead.glow") in mia.heard("whole")[-1])
    assert not any(it.startswith("Mia will") for it in mia.heard("aloud"))


def test_the_review_shows_the_signal_that_would_have_helped(visitors):
    mia = visitors.player((320, 568), language="de").go_home()
    record = spoilt_plan()
    # The search for turning points is tested elsewhere, and slow when interpreted.
    review = kt.review(record, think=0.02).to_json()
    review["turning_points"] = [{"decision": {"index": n, "seat": 0}} for n in (100, 101, 102)]
    mia.page.route("**/api/review?*", lambda route: route.fulfill(json=review))
    mia.page.evaluate(DROP, list(json.dumps(record).encode()))
    mia.page.locator(".finding.unsaid").click()
    expect(mia.page.locator(".comparison dd").first).to_have_text("Nichts gesagt")
    assert "{" not in mia.page.locator(".comparison").inner_text()
    assert not faults_on([("unsaid", mia)])
    cut_off = "all => all.map((it) => it.scrollWidth > it.clientWidth)"
    assert mia.page.locator(".finding").evaluate_all(cut_off) == [False] * 4
