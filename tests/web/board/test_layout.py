"""Everything is on the screen, large enough to tap, and clear of everything else."""

import itertools
import random
from functools import cache

import pytest

import kartentisch as kt
from kartentisch.games.registry import SPECS
from tests.web.board.alone import Alone
from tests.web.board.drivers import press
from tests.web.player import LAPTOP, PHONE, SIDEWAYS, TV
from tests.web.reach import OUT_OF_REACH

SMALLEST = (320, 568)
SWEPT = [(360, 640), (375, 667), (390, 760), (412, 915), (600, 960), (768, 1024), (1080, 1920)]

FAULTS = """() => {
  const board = document.querySelector(".board");
  const faults = [];
  if (board.scrollWidth > board.clientWidth) faults.push("scrolls sideways");
  if (board.scrollHeight > board.clientHeight) faults.push("scrolls down");
  const parts = [...board.querySelectorAll("button, .kt-spot, .kt-plate, .kt-prompt, .tt-task")]
    .filter((e) => e.checkVisibility() && !e.matches(".ts-waiting, .ts-aim"))
    .map((e) => [e.dataset.spot ?? e.className, e.getBoundingClientRect(), e]);
  for (const [index, [name, box, e]] of parts.entries()) {
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${name} is cut off`);
    if (e.matches("button") && Math.min(box.width, box.height) < 43.9) {
      faults.push(`${name} is small`);
    }
    if (e.matches(".kt-action, .kt-prompt") && e.scrollWidth > e.clientWidth + 1) {
      faults.push(`${name} spills its words`);
    }
    for (const [other, b] of parts.slice(0, index)) {
      const across = Math.min(box.right, b.right) - Math.max(box.left, b.left);
      const down = Math.min(box.bottom, b.bottom) - Math.max(box.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name} covers ${other}`);
    }
  }
  return faults;
}"""


def crowded(name, players):
    return _crowded(name, players).copy()


@cache
def _crowded(name, players):
    """A position at seat 0's turn; in Tap the Stack it holds 30 cards of 13 kinds or more."""
    options = {"talk": "free"} if name == "tippi-toppi" else {}
    for seed in range(200):
        game, rng = kt.new_game(name, players, seed=seed, **options), random.Random(seed)
        while not game.is_over and game.view(0).round == 1:
            moves = list(map(str, game.legal_moves()))
            if game.to_move == (0,):
                if name != "tap-the-stack":
                    return game
                hand = game.view(0).screen().places[0].hand
                if (
                    len(hand) >= 30
                    and len(set(hand)) >= 13
                    and "pickup" in moves
                    and len(moves) > 9
                ):
                    return game
                moves = ["pickup"] if "pickup" in moves else moves
            game.play(
                rng.choice([m for m in moves if game.to_move == (0,) or m != "pickup"] or moves)
            )
    raise AssertionError("no seed gives such a position")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.wait_for_function(
        """() => {
          const board = document.querySelector(".board");
          return board.style.getPropertyValue("--width") === `${board.clientWidth}px`;
        }"""
    )


@pytest.mark.parametrize(
    ("name", "players"), [(name, count) for name, spec in SPECS.items() for count in spec.players]
)
def test_the_table_fits_every_screen(alone, name, players):
    game = crowded(name, players)
    for seat, mode in [(0, "play"), (None, "watch")]:
        page = alone.open(game, seat, mode=mode, language="de").page
        if mode == "play":
            press(page.locator("[data-glow=can]").last)
            alone.settle()
        for size in (SIDEWAYS, (1024, 768), LAPTOP, TV, PHONE):
            resize(page, size)
            assert page.evaluate(FAULTS) == [], (mode, size)


@pytest.mark.parametrize(
    ("name", "players"), [(name, count) for name, spec in SPECS.items() for count in spec.players]
)
def test_f23_one_s_cards_the_piles_and_the_prompt_are_within_reach(alone, name, players):
    """Each game meets every size in both languages and both text sizes, a share at each count."""
    faults, rng = {}, random.Random(players)
    for language, text in itertools.product(("de", "en"), (100, 200)):
        page = alone.open(crowded(name, players), language=language).page
        page.evaluate("text => document.documentElement.style.fontSize = `${text}%`", text)
        press(page.locator("[data-glow=can]").last)
        alone.settle()
        between = (rng.randrange(320, 900), rng.randrange(568, 1100))
        sizes = [SMALLEST, *SWEPT[players % 3 :: 3], between]
        for size in [*sizes, *(size[::-1] for size in sizes)]:
            resize(page, size)
            page.evaluate("new Promise(requestAnimationFrame)")
            if found := page.evaluate(OUT_OF_REACH):
                faults[language, text, size] = found
    assert not faults, "\n".join(f"{case}: {found}" for case, found in faults.items())


def test_a_replay_that_is_too_tall_scrolls_as_a_whole(alone):
    page = alone.open(crowded("tap-the-stack", 6), None, mode="replay").page
    resize(page, SMALLEST)
    assert page.locator(".kt-far").bounding_box()["height"] > 250


@pytest.mark.parametrize("name", SPECS)
def test_large_text_stays_large_where_there_is_room(alone, name):
    page = alone.open(crowded(name, 2), language="de").page
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    resize(page, LAPTOP)
    size = page.locator(".kt-prompt").evaluate("prompt => getComputedStyle(prompt).fontSize")
    assert float(size.removesuffix("px")) >= 24


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", SPECS)
def test_axe_finds_nothing_on_the_board(visitors, name, scheme):
    player = visitors.player(color_scheme=scheme)
    alone, game = Alone(player.page), crowded(name, SPECS[name].players[-1])
    press(alone.open(game).page.locator("[data-glow=can]").last)
    assert player.violations() == []
    alone.open(game, None, mode="replay")
    assert player.violations() == []
