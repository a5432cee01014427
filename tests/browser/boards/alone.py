"""One board on an otherwise empty page, played against the real engine.

Tests of the felt need positions that a served table cannot be asked for: stacked decks, a hand of
thirty cards, two games that differ in one hidden card.
"""

from pathlib import Path
from urllib.parse import urlsplit

import kartentisch as kt
from kartentisch.core.game import open_screen

STATIC = Path(kt.__file__).parent / "server" / "static"
NAMES = ["Mia", "Opa Friedrich-Wilhelm", "Zoë", "<b>x", "李雷", "Tom"]
# What is left of each screen below the shell's top bar.
TOP_BAR = 48

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Board</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="css/base.css">
<header style="height: 48px; overflow: hidden"><h1>Board</h1></header>
<main style="height: calc(100vh - 48px)"></main>
<div id="live" class="sr-only"></div><div id="notices"></div>"""

_MOUNT = """async ([game, language]) => {
  window.board?.destroy();
  window.answered = false;
  const words = await import("./kit/words.js");
  const { avatar } = await import("./kit/avatar.js");
  await words.setLanguage(language);
  await Promise.all([words.loadWords("", "board", "page"), words.loadWords(game, "game", "rules")]);
  words.speakOf(game);
  window.t = words.t;
  window.heard = { announce: [], prompted: [], readAloud: [], sound: [], confirm: [] };
  window.agrees = null;
  const { confirm } = await import("./kit/dialog.js");
  const ask = () => confirm(heard.confirm.at(-1), "Yes");
  const shell = Object.fromEntries(Object.keys(heard).map((kind) => [kind, (text) => {
    heard[kind].push(text);
    return kind === "confirm" && (agrees ?? ask());
  }]));
  window.seated = (seats) => seats.map((s, n) => ({ ...s, avatar: () => avatar(n, s) }));
  window.show = (scene) => {
    window.rested = board.show({ ...scene, seats: seated(scene.seats) });
  };
  shell.t = words.t;
  shell.play = async (move) => {
    const scene = await enginePlay(move);
    if (scene) show(scene);
    window.answered = true;
    return !!scene;
  };
  shell.dismissLooks = async () => show(await engineDismiss());
  const { mount } = await import(`./games/${game}/index.js`);
  window.board = await mount(document.querySelector("main"), shell);
}"""


class Alone:
    """`sent` lists the moves that the board asked for, and `refusals` the keys of those refused."""

    def __init__(self, page):
        self.page = page
        page.route("**/*", self._serve)
        page.expose_function("enginePlay", self._play)
        page.expose_function("engineDismiss", self._dismiss)

    def open(self, game, seat=0, *, mode="play", aid=False, language="en", looks=False):
        self.game, self.seat, self.mode, self.aid = game, seat, mode, aid
        self.sent, self.refusals, self.looks = [], [], []
        self.highlight = self.only = None
        self.shown = 0 if looks else len(game.events(None))
        if self.page.url == "about:blank":
            self.page.goto("http://127.0.0.1/")
        self.page.evaluate(_MOUNT, [game.view(None).game, language])
        self.show()
        return self

    def show(self, **changes):
        self.page.evaluate("scene => show(scene)", self.scene() | changes)

    def rest(self):
        self.page.evaluate("rested")

    def settle(self):
        """Wait until no move is on its way."""
        self.page.locator(".felt[aria-busy]").wait_for(state="detached")

    def others_play(self, *moves):
        for move in moves:
            self.game.play(move)
            self.show()

    def heard(self, kind):
        return self.page.evaluate("kind => heard[kind]", kind)

    def scene(self):
        view = self.game.view(self.seat)
        self.looks += [
            {"place": event.place, "card": event.card}
            for event in self.game.events(self.seat, self.shown)
            if event.kind == "see" and event.card
        ]
        events = self.game.events(None, self.shown)
        self.shown += len(events)
        screen = open_screen(self.game) if self.mode == "replay" else view.screen(self.aid)
        return {
            "mode": self.mode,
            "screen": screen.to_json(),
            "seats": [
                {"name": name, "bot": seat == 2, "present": seat != 4}
                for seat, name in enumerate(NAMES[: view.players])
            ],
            "options": view.options,
            "moves": [m for m in map(str, view.legal_moves) if self.only in (None, m)],
            "signals": list(map(str, view.legal_signals)),
            "events": [event.to_json() for event in events],
            "looks": self.looks,
            "highlight": self.highlight,
        }

    def _play(self, move):
        self.sent.append(move)
        try:
            self.game.play(move, self.seat)
        except kt.IllegalMove as refusal:
            self.refusals.append(refusal.key)
            return None
        self.looks, self.highlight, self.only = [], None, None
        return self.scene()

    def _dismiss(self):
        self.looks = []
        return self.scene()

    @staticmethod
    def _serve(route):
        path = urlsplit(route.request.url).path[1:]
        if path:
            route.fulfill(path=STATIC / path)
        else:
            route.fulfill(body=_PAGE, content_type="text/html")


def dealt(name, players, top="", moves=(), **options):
    """A game whose deck starts with the cards in `top`, after `moves`."""
    rest = kt.new_game(name, players, seed=0).record()["shuffles"][0]
    for card in top.split():
        rest.remove(card)
    game = kt.new_game(name, players, seed=0, shuffles=[top.split() + rest], **options)
    for move in moves:
        game.play(move)
    return game


def faces(locator):
    """The cards in `locator`, with "?" for a back."""
    cards = locator.locator(".kt-card > .kt-face:last-child")
    return " ".join(cards.evaluate_all("all => all.map((face) => face.dataset.card ?? '?')"))
