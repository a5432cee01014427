"""Real touches, of any number of fingers, over a network that can be made slow."""

from pathlib import Path

from tests.web.clumsy import middle

LAG = Path(__file__).with_name("lag.js").read_text(encoding="utf-8")


class Fingers:
    """Made before the player's page is loaded."""

    def __init__(self, player):
        self.page, self.down_at = player.page, {}
        self.page.add_init_script(LAG)
        self.session = player.context.new_cdp_session(self.page)

    def lag(self, round_trip_ms):
        self.page.evaluate("ms => lag.ms = ms", round_trip_ms / 2)

    def hold_back(self, command):
        self.page.evaluate("type => { lag.held = { type, ...Promise.withResolvers() } }", command)

    def let_through(self):
        self.page.evaluate("lag.held.resolve()")

    def moves_sent(self):
        return [sent["move"] for sent in self.page.evaluate("lag.sent") if sent["type"] == "play"]

    def down(self, place, finger=0):
        self.down_at[finger] = _point(place)
        self._send("touchStart", self.down_at)

    def move(self, place, finger=0):
        self.down_at[finger] = _point(place)
        self._send("touchMove", self.down_at)

    def up(self, finger=0):
        self._send("touchEnd", {finger: self.down_at.pop(finger)})

    def tap(self, place, finger=0):
        self.down(place, finger)
        self.up(finger)

    def lift_card(self, place):
        x, y = _point(place)
        self.down((x, y))
        self.move((x + 8, max(0, y - 45)))

    def _send(self, kind, fingers):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in fingers.items()]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def _point(place):
    return tuple(place) if isinstance(place, tuple | list) else middle(place)
