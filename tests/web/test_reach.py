"""The whole page at many sizes: what stands around a board takes nothing from it."""

import pytest

from tests.web.parties import SHORTEST, each_game, leave_to_bot, short_table
from tests.web.player import play
from tests.web.reach import OUT_OF_REACH, SIZES

OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
  const {x, y, width, height, right, bottom} = element.getBoundingClientRect();
  const isInside = x > -1 && y > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const isOnTop = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return isInside && isOnTop ? [] : [`${element.dataset.key ?? element.className} is out of sight`];
})"""
SETTLED = """async () => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""


def sweep(player, selector, board=True):
    page, faults = player.page, []
    player.wait_for(selector)
    for text in (100, 200):
        page.evaluate("text => document.documentElement.style.fontSize = `${text}%`", text)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(SETTLED)
            found = page.evaluate(OUT_OF_SIGHT, selector)
            found += page.evaluate(OUT_OF_REACH) if board else []
            if found:
                faults.append(f"{width}x{height} at {text}%: {found}")
    assert not faults, "\n".join(faults)


@each_game()
def test_f23_a_lesson_leaves_its_pointer_and_the_cards_in_view(visitors, game, language):
    player = visitors.player(language=language).go_home()
    player.tap(f"learn:{game}")
    play(player, until="move")
    sweep(player, "[data-hint=now]")


@each_game()
def test_f23_a_hint_leaves_the_cards_in_view_at_a_full_table(visitors, game, language):
    mia = short_table(visitors, game, bots=3 if game == "tippi-toppi" else 5, language=language)
    mia.open_person("Mia")
    mia.choose("hints")
    mia.close_dialogs()
    mia.deal()
    play(mia, until="move").tap("hint")
    sweep(mia, "[data-key=dismiss-hint]")


@pytest.mark.parametrize("game", SHORTEST)
def test_f23_waiting_for_somebody_covers_no_card(visitors_with, game):
    visitors = visitors_with(limits={"patience_seconds": 1})
    mia = short_table(visitors, game, bots=0, language="de")
    oma = visitors.player(language="de").join(mia, "Oma Wilhelmine")
    mia.deal()
    play(oma, mia, until="move", by=mia)
    sweep(oma, ".floating button")


@each_game()
def test_f23_the_ending_s_buttons_need_no_scrolling(visitors, game, language):
    mia = short_table(visitors, game, bots=3, language=language)
    mia.deal()
    leave_to_bot(mia)
    play(mia)
    sweep(mia, ".verdict .actions button", board=False)
