"""A child's fingers: every tap is doubled, cards are dropped anywhere, and gestures break off."""

import random

from tests.web import player as players
from tests.web.board import drivers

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


def double_every_tap(monkeypatch, player):
    """Until the page is loaded again."""
    clumsy, usual = Clumsy(player, seed=1), players.press

    def press(target, keyboard=False):
        (clumsy.press if target.page is player.page else usual)(target, keyboard)

    for module in (players, drivers):
        monkeypatch.setattr(module, "press", press)
