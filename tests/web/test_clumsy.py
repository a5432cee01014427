"""A child's fingers: every tap is doubled, cards are dropped anywhere, and gestures break off."""

import itertools
import random

import pytest

from tests.web import player as players
from tests.web.board import drivers
from tests.web.parties import SHORTEST, short_table
from tests.web.player import play

# Replaces the clock that taps are timed by, so that a busy machine cannot stretch a double tap.
CLOCK = """() => {
  window.now = 1e9;
  Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});
}"""
WRONG_PLACES = """() => {
  const home = "[data-glow=target], .tt-pile, .ts-stack, .bb-held, .kt-spot:has(.dragged)";
  const controls = [...document.querySelectorAll(".board button, .bar button")]
    .filter((control) => control.checkVisibility() && !control.matches(home));
  return Object.fromEntries(controls.map((control) => {
    const {x, y, width, height} = control.getBoundingClientRect();
    return [control.dataset.spot ?? control.dataset.key, [x + width / 2, y + height / 2]];
  }));
}"""


class Clumsy:
    """Takes over a player's taps, and notes the moves that they mean."""

    def __init__(self, player, seed):
        self.player, self.page, self.rng = player, player.page, random.Random(seed)
        self.meant, self.dropped_on = [], set()
        self.touch = player.context.new_cdp_session(player.page)
        self.page.evaluate(CLOCK)

    def pause(self, ms):
        self.page.evaluate("ms => now += ms", ms)

    def finger(self, kind, *points):
        where = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self.touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": where})

    def press(self, target, keyboard=False):
        self.pause(1000)
        counts = target.get_attribute("data-repeats")
        target.tap(trial=True)
        x, y = middle(target)
        self.page.touchscreen.tap(x, y)
        if not counts:
            gap = self.rng.randint(150, 750)
            self.page.wait_for_timeout(gap / 3)  # for what the first tap brings
            self.pause(gap)
            self.page.touchscreen.tap(x + self.rng.uniform(-8, 8), y + self.rng.uniform(-8, 8))

    def drag(self, card, end, how="drop"):
        self.pause(1000)
        start = middle(card)
        self.finger("Start", start)
        self.finger("Move", (start[0] + 45, start[1] - 45))
        self.page.locator(".dragged").first.wait_for(state="attached")
        target = end()
        if target:
            self.finger("Move", target)
        if how == "second finger":
            self.finger("Start", target, (target[0] + 1, target[1] - 30))
        self.finger("Cancel" if how == "cancel" or not target else "End")
        self.page.locator(".dragged, .chosen").first.wait_for(state="detached")
        return target

    def untried(self):
        """A control where the card in the air does not belong, and none has been dropped yet."""
        for name, point in self.page.evaluate(WRONG_PLACES).items():
            if name not in self.dropped_on:
                self.dropped_on.add(name)
                return point
        return None

    def fumble(self):
        """Drop a card on every control that is new, and then be interrupted."""
        cards = self.page.locator(".board [data-grab]").all()
        if not cards:
            return
        while self.drag(self.rng.choice(cards), self.untried):
            pass
        anywhere = self.rng.choice(self.page.locator(".board button:visible").all())
        how, point = self.rng.choice(["cancel", "second finger"]), middle(anywhere)
        self.drag(self.rng.choice(cards), lambda: point, how)

    def pick(self, moves):
        if "pass" not in moves and (len(self.meant) < 10 or self.rng.random() < 0.3):
            self.fumble()
        may_end = "knock" in moves and len(self.meant) > 6
        move = "knock" if may_end else players.Player.pick(self.player, moves)
        self.meant.append([self.player.states[-1]["you"]["seat"], move])
        return move


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def moves_of(player, seats):
    events = [event for state in player.states for event in state["events"]]
    return [[e["seat"], e["move"]] for e in events if e["kind"] == "move" and e["seat"] in seats]


@pytest.mark.parametrize("sharing", [False, True], ids=["own", "shared"])
@pytest.mark.parametrize("game", SHORTEST)
def test_f19_f20_only_the_moves_that_were_meant_are_made(visitors, monkeypatch, game, sharing):
    mia = short_table(visitors, game, bots=1, reduced_motion="no-preference")
    for name in ["Ben", "Cleo"][: sharing * (2 if game == "biberbande" else 1)]:
        mia.add_person(name)
    mia.deal()
    clumsy, handed_to = Clumsy(mia, seed=1), []
    monkeypatch.setattr(drivers, "press", clumsy.press)
    monkeypatch.setattr(players, "press", clumsy.press)
    mia.pick = clumsy.pick

    def step():
        wanted = mia.wanted()
        if wanted == "hand-over":
            handed_to.append(mia.states[-1]["you"]["hand_to"])
        mia.act(wanted)
        return wanted == "ending"

    mia.until(step)
    assert (mia.game["number"], mia.game["result"]["ending"]) == (1, "finished")
    assert moves_of(mia, mia.states[-1]["you"]["seats"]) == clumsy.meant
    assert [message for message in mia.received if message["type"] == "refused"] == []
    assert {"menu", "people", "scores", "rules"} < clumsy.dropped_on
    if sharing:
        seats = [state["you"]["seat"] for state in mia.states if state["game"]]
        uncovered = [now for before, now in itertools.pairwise(seats) if now not in (before, None)]
        assert uncovered == handed_to


def test_f19_a_double_tap_in_the_lobby_or_a_menu_acts_once(visitors, monkeypatch):
    mia = visitors.player(reduced_motion="no-preference").open_table("tippi-toppi")
    monkeypatch.setattr(players, "press", Clumsy(mia, seed=1).press)
    mia.tap("add-bot", "option.speed")
    mia.until(lambda: mia.states[-1]["table"]["options"].get("speed"))
    mia.tap("option.speed", "deal")
    play(mia, until="move")
    for control in mia.page.locator(".bar button:visible").all():
        players.press(control)
        assert mia.page.locator("dialog[open]").count() == 1
        mia.tap("close")
        assert mia.page.locator("dialog[open]").count() == 0
    mia.tap("menu", "lock", "undo-allowed", "pace:slow", "pause", "resume", "menu", "end", "yes")
    mia.tap("rematch")
    play(mia, until="move")
    table = mia.states[-1]["table"]
    assert (table["locked"], table["undo"], table["pace"]) == (True, False, "slow")
    assert (len(table["people"]), table["games"], table["paused"]) == (2, 2, False)
    assert len([message for message in mia.received if message["type"] == "done"]) == 11


def test_f19_taps_in_quick_succession_at_different_places_all_count(visitors):
    mia = visitors.player().open_table("tippi-toppi")
    mia.choose("option.speed")
    mia.deal()
    play(mia, until="move")
    mia.page.evaluate(CLOCK)  # which stands still
    for _ in range(3):
        play(mia, until="move").act("move")
    assert len(moves_of(mia, [0])) == 3


def test_f19_a_key_that_is_pressed_twice_acts_once(visitors):
    mia = short_table(visitors, "biberbande", keyboard=True)
    mia.deal()
    play(mia, until="move")
    mia.page.evaluate(CLOCK)
    drivers.make_move(mia.page, "draw", keyboard=True)
    drivers.press(drivers.spot(mia.page, "discard"), keyboard=True)
    play(mia, until="move")
    drivers.spot(mia.page, "draw").focus()
    mia.page.keyboard.press("Enter")
    mia.page.wait_for_timeout(300)
    assert moves_of(mia, [0]) == [[0, "draw"], [0, "discard"]]
