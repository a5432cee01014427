import pytest
from playwright.sync_api import expect

from tests.games.tap_the_stack.positions import position
from tests.web.board.alone import dealt, faces
from tests.web.board.drivers import drag, make_move, press, spot

# Each line is face-down cards, face-up cards, hand.
DEAL = """
    4 out 12 7    5 12 5 2     9 9 5 5 11 12 12 10 2 in out
    6 1 8 3       10 7 4 11    8 3 11 11 10 9 7 6 4 1 1
    8 9 2 10      8 11 7 12    6 6 2 10 10 9 8 7 4 3 11
"""


def table(*moves):
    return dealt("tap-the-stack", 3, DEAL, moves)


def test_of_two_identical_cards_a_tap_chooses_one(alone):  # F13
    page = alone.open(table()).page
    chosen = []
    for _ in range(3):
        press(spot(page, "h9"))
        chosen.append(page.locator(".chosen").count())
    assert chosen == [1, 2, 0]


def test_all_equal_cards_from_hand_and_table_take_two_taps(alone):  # T6, T7
    page = alone.open(table()).page
    press(spot(page, "h5"))
    expect(spot(page, "all")).to_have_text("Play all 4")
    press(spot(page, "all"))
    alone.settle()
    assert alone.sent == ["play 5 h2 t1 t3"]
    expect(spot(page, "stack")).to_have_accessible_name("Stack: empty")


def test_or_one_gesture(alone):
    page = alone.open(table()).page
    drag(spot(page, "t3"), spot(page, "stack"))
    alone.settle()
    assert alone.sent == ["play 5 h2 t1 t3"]


def test_a_drag_carries_only_what_was_chosen_by_hand(alone):
    page = alone.open(table()).page
    press(spot(page, "h5"))
    drag(spot(page, "h5"), spot(page, "stack"))
    alone.settle()
    assert alone.sent == ["play 5 h1"]


def test_picking_up_by_choice_asks_first(alone):  # T12
    page = alone.open(table("play 9 h2"), seat=1).page
    page.evaluate("agrees = false")
    press(spot(page, "cardless"))
    press(spot(page, "stack"))
    question = "Take all 2 cards of the stack into your hand? You do not have to."
    assert (alone.heard("confirm"), alone.sent) == ([question] * 2, [])
    page.evaluate("agrees = true")
    press(spot(page, "cardless"))
    expect(spot(page, "h9")).to_have_accessible_name("Hand: 9, 3 cards")


def test_who_must_pick_up_is_not_asked(alone):
    make_move(alone.open(table("play 2 h1", "play 1 h2"), seat=2).page, "pickup")
    assert (alone.heard("confirm"), alone.sent) == ([], ["pickup"])


def test_a_forced_skip_waits_for_a_tap(alone):  # F17, T11
    page = alone.open(table("tapout h B"), seat=1).page
    alone.others_play("play 9 h1")
    expect(spot(page, "cardless")).to_have_text("Sit out")
    assert (faces(spot(page, "Bwaiting")), alone.sent) == ("out", [])


def test_a_forced_done_waits_for_a_tap(alone):  # F17, T16
    page = alone.open(table("play 5 h2 t1 t3")).page
    make_move(page, "flip t1")
    expect(spot(page, "cardless")).to_have_text("Done")
    assert alone.sent == ["flip t1"]


def test_a_flipped_tap_out_is_aimed_by_tapping_a_seat(alone):  # T17
    page = alone.open(table("play 12 h2 t2", "play 11 h1", "play 11 h1")).page
    make_move(page, "flip t2")
    expect(page.locator(".ts-aim:visible")).to_have_count(3)
    make_move(page, "aim C")
    assert faces(spot(page, "Cwaiting")) == "out"


def test_a_card_that_is_too_high_is_refused_and_put_back(alone):
    page = alone.open(table("play 2 h1"), seat=1).page
    make_move(page, "play 8 h1")
    assert (alone.refusals, page.locator(".chosen").count()) == (["too_high"], 0)


@pytest.mark.parametrize(
    ("cards", "stack", "prompt"),
    [
        ("hand 2 9", "2", "Play 2 or lower."),
        ("hand 9 in", "2", "No number fits, but a special card does."),
        ("hand 9, t1 [3]", "2", "Turn a card over, or pick up."),
        ("t1 [3]", "", "Turn a card over."),
    ],
)
def test_f26_the_prompt_offers_only_what_is_legal(alone, cards, stack, prompt):
    page = alone.open(position(A=cards, stack=stack)).page
    expect(page.locator(".kt-prompt")).to_have_text(f"Your turn! {prompt}")
