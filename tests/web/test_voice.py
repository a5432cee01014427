"""Sentences wait their turn, and the padlock guards a grown-up's things from a child."""

from playwright.sync_api import expect

from tests.server.clients import Client
from tests.server.families import Device
from tests.web.families import bergers, browser_of
from tests.web.parties import short_table
from tests.web.player import play


def listening(visitors, game, language="de"):
    mia = short_table(visitors, game, language=language)
    mia.open_person("Mia")
    mia.choose("aloud")
    mia.close_dialogs()
    return mia


def test_all_four_tasks_are_said_before_the_turn_and_a_picture_says_the_last_again(visitors):
    mia = listening(visitors, "tippi-toppi")
    mia.choose("option.talk:silent")
    mia.deal()
    play(mia, until="move")
    mia.until(lambda: mia.words("lead.glow") in "".join(mia.heard("whole")))
    tasks = [mia.words(f"task.{task}", "tippi-toppi") for task in mia.game["screen"]["tasks"]]
    *goals, lead = mia.heard("whole")
    assert goals == [mia.words("lead.goal", goal=task) for task in tasks]
    mia.tap("say-again")
    mia.until(lambda: mia.heard("whole")[len(goals) + 1 :] == [goals[-1], lead])


def test_a_sentence_that_is_true_no_more_is_cut_off(visitors):
    mia = listening(visitors, "biberbande")
    mia.page.evaluate("voice.msPerLetter = 100")
    mia.deal()
    look = mia.words("prompt.look.other", "biberbande")
    mia.hears(look)
    play(mia, until="move").hears(mia.words("board.your_turn"))
    assert look not in "".join(mia.heard("whole"))


def test_a_round_s_end_is_said_and_headed_by_its_own_number(visitors):
    mia = listening(visitors, "biberbande")
    mia.choose("option.rounds:2")
    mia.deal()
    play(mia, until="read").hears(mia.words("lead.round_over", round=1))
    expect(mia.control("read")).to_have_attribute("data-hint", "now")
    assert mia.game["screen"]["round"] == 2
    mia.sees(mia.words("play.round", round=1), ".bar")
    mia.tap("read")
    mia.sees(mia.words("play.round", round=2), ".bar")


def test_at_a_shared_game_a_grown_up_s_seat_and_menu_are_behind_the_padlock(visitors):
    device, *_ = bergers(visitors.server)
    phone = browser_of(visitors, device, language="de")
    phone.tap("open:tippi-toppi")
    phone.deal()

    def assert_the_menu_is_locked():
        phone.tap("menu")
        keys = phone.page.locator("dialog button").evaluate_all(
            "all => all.map(e => e.dataset.key)"
        )
        assert set(keys) <= {"say-again", "close", "home", "grown-ups"}
        expect(phone.page.locator("[data-key=people]")).to_have_count(0)
        phone.close_dialogs()

    phone.sees(phone.words("handover.title", name="Mama"))
    expect(phone.control("hand-over")).to_have_count(0)
    assert_the_menu_is_locked()
    phone.tap("unlock")
    phone.enter("sum", "3")
    assert phone.states[-1]["you"]["seat"] is None
    phone.solve_the_sum()
    phone.wait_for("[data-key=people]")
    play(phone, until="move").act("move")

    play(phone, until="hand-over").hears(phone.words("handover.hold"))
    assert_the_menu_is_locked()
    phone.tap("undo")
    phone.wait_for("#sum")
    phone.close_dialogs()
    play(phone, until="move")
    assert_the_menu_is_locked()
    phone.act("move")
    phone.wait_for("[data-key=unlock]")

    phone.tap("menu", "home")
    phone.wait_for(".child-start")
    phone.page.locator(".child-start [data-key^=sit]").first.tap()
    phone.wait_for("[data-key=unlock]")
    assert phone.states[-1]["you"]["seats"] == [0, 1]


def test_an_ending_that_a_grown_up_has_unlocked_is_locked_again_with_the_next_game(visitors):
    phone = browser_of(visitors, bergers(visitors.server)[0])
    phone.tap("open:tippi-toppi")
    phone.deal()
    phone.tap("menu", "grown-ups"), phone.solve_the_sum()
    phone.tap("end", "yes", "unlock"), phone.solve_the_sum()
    phone.wait_for("[data-key=other-game]")
    phone.tap("rematch")
    phone.wait_for(".handover")
    expect(phone.page.locator("[data-key=people]")).to_have_count(0)


def test_a_child_who_only_visits_the_phone_gets_home_by_the_padlock_alone(visitors):
    _, papa, _ = bergers(visitors.server)
    phone = browser_of(visitors, papa)
    phone.tap("open:tippi-toppi")
    phone.wait_for("button.person")
    phone.add_person("Lina")
    phone.deal()
    phone.tap("menu", "home")
    phone.solve_the_sum()
    phone.wait_for(".family")


def test_a_child_who_has_the_phone_reaches_no_game_or_lobby_of_a_grown_up(visitors):
    mama, *_ = bergers(visitors.server)
    phone = browser_of(visitors, mama)
    phone.tap("open:biberbande")
    phone.wait_for(".lobby")
    lobby = phone.page.url
    phone.page.evaluate("location.hash = ''")
    solo = mama.open("tap-the-stack", members=[mama.id_of("Mama")], start="quick")
    phone.tap(f"sit:{solo.code}")
    phone.wait_for(".board[data-mode=play]")
    phone.tap("menu", "home", f"child:{mama.id_of('Lina')}")
    phone.page.go_back()
    phone.wait_for(".handover [data-key=unlock]")
    expect(phone.page.locator("[data-card], [data-key=people]")).to_have_count(0)
    phone.page.goto(lobby)
    phone.wait_for(".lobby[data-child]")
    Client.close_all()


def test_the_child_s_mode_reaches_a_table_that_is_open_and_guards_a_grown_up_s_yes(visitors):
    mama = Device.founding(visitors.server).add("Lina", here=True)
    phone = browser_of(visitors, mama)
    phone.tap("open:tippi-toppi")
    phone.deal()
    phone.wait_for("[data-key=hand-over]")
    mama.do("edit_member", member=mama.id_of("Lina"), child=True)
    phone.wait_for("[data-key=unlock]")
    for _ in ("Mama", "Lina"):
        play(phone, until="move").act("move")
    phone.wait_for("[data-key=unlock]")
    phone.tap("undo", "decline-undo")
    phone.hears(phone.words("undo.declined", name="Lina"))
    phone.tap("grant-undo")
    phone.wait_for("#sum")
    assert not phone.game["taken_back"]
    phone.solve_the_sum()
    phone.until(lambda: phone.game["taken_back"])
