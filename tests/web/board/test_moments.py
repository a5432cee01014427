"""Each game's big moments have a motion and a sound of their own."""

import pytest
from playwright.sync_api import expect

from tests.games.tap_the_stack.positions import position
from tests.games.tippi_toppi import positions as tippi_toppi
from tests.web.board.alone import dealt
from tests.web.reach import OUT_OF_REACH

# Notes what is animated, and stops the first moment in mid-air.
WATCH = """() => {
  Object.assign(window, {properties: new Set(), props: []});
  const {animate} = Element.prototype;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    for (const frame of animation.effect.getKeyframes()) {
      for (const property in frame) properties.add(property);
    }
    if (this.matches(".kt-stage > *")) {
      props.push(animation);
      animation.pause();
      animation.currentTime = 500;
    }
    return animation;
  };
}"""
TIMING = {"offset", "computedOffset", "easing", "composite"}


def before_a_knock():
    turns = ["draw", "discard", "draw", "discard", "pass", "draw", "discard"]
    return dealt("biberbande", 2, "1 2 3 4  5 6 7 8  9 9 9 9", turns)


def with_tasks(within_reach):
    """The piles are green 2, orange 5, pink 3 and green 6."""
    return tippi_toppi.dealt(open_tasks=f"{within_reach} {tippi_toppi.FAR_OFF} all_odd")


MOMENTS = {
    "knock": (before_a_knock, "knock"),
    "clear": (lambda: position(stack="6 5", A="hand 3 3 3 3 9"), "play 3 h4"),
    "pickup": (lambda: position(stack="6 5 4 3", A="hand 9"), "pickup"),
    "run": (lambda: with_tasks("adjacent_pink only_green_pink"), "play pink5 2"),
}


def happen(alone, name):
    game, move = MOMENTS[name]
    alone.open(game()).page.evaluate(WATCH)
    alone.others_play(move)
    alone.page.wait_for_function("name => heard.sound.includes(name)", arg=name)
    alone.rest()


@pytest.mark.parametrize("name", MOMENTS)
def test_a_moment_only_moves_and_fades_blocks_no_tap_and_leaves_nothing(alone, name):
    page = alone.page
    page.emulate_media(reduced_motion="no-preference")
    happen(alone, name)
    assert page.locator(".kt-stage > *").count() > 1
    assert set(page.evaluate("[...properties]")) - TIMING == {"transform", "opacity"}
    assert page.evaluate(OUT_OF_REACH) == []
    page.evaluate("props.forEach((animation) => animation.play())")
    expect(page.locator(".kt-stage > *")).to_have_count(0)


@pytest.mark.parametrize("name", MOMENTS)
def test_with_reduced_motion_a_moment_is_only_heard(alone, name):
    happen(alone, name)
    assert alone.page.evaluate("properties.size") == 0


@pytest.mark.parametrize(
    ("tasks", "moves", "sounds"),
    [
        ("sum_green_6", ["purple2 1"], ["good", "run"]),
        ("only_green_pink sum_green_6", ["purple2 1"], ["good", "run", "longRun"]),
        ("sum_green_7", ["orange3 3", "green1 1"], ["good", "good"]),
    ],
    ids=["in a row", "two at once and another", "a play between"],
)
@pytest.mark.parametrize("how", ["one by one", "all at once", "handed over"])
def test_a_run_lasts_while_every_play_does_a_task(alone, tasks, moves, sounds, how):
    alone.open(with_tasks(f"adjacent_pink {tasks}"))
    for move in ["pink5 2", *moves]:
        if how == "handed over":
            alone.seat = alone.game.to_move[0]
            alone.show()
        alone.game.play(f"play {move}")
        if how != "all at once":
            alone.show()
    alone.show()
    cheers = "heard.sound.filter((name) => name !== 'card')"
    alone.page.wait_for_function(f"count => {cheers}.length >= count", arg=len(sounds))
    assert alone.page.evaluate(cheers) == sounds
