"""Making any move on the board as a player would: by taps, or by keys alone."""

import re

from playwright.sync_api import Locator, Page, expect

BOARD = ".board[data-mode=play]"
READY = f"{BOARD}:not([aria-busy])"

# How many cards are chosen, by spot.
CHOSEN = """() => Object.fromEntries(
  [...document.querySelectorAll(".board[data-mode=play] .kt-spot[aria-pressed=true]")]
    .map((spot) => [spot.dataset.spot, spot.querySelectorAll(".chosen").length]))"""


def spot(page: Page, name: str) -> Locator:
    return page.locator(f'{BOARD} [data-spot="{name}"]')


def legal_moves(page: Page) -> list[str]:
    """The moves that the board offers just now."""
    moves = page.evaluate("ready => document.querySelector(ready)?.dataset.moves", READY)
    return moves.split(",") if moves else []


def dismiss_looks(page: Page, keyboard: bool = False) -> bool:
    """Put away the cards that this seat is looking at. Says whether there were any."""
    if not spot(page, "looked").is_visible():
        return False
    button = spot(page, "looked").element_handle()  # on a flat tablet, the next seat's follows
    press(spot(page, "looked"), keyboard)
    button.wait_for_element_state("hidden")
    return True


def make_move(page: Page, move: str, keyboard: bool = False) -> None:
    """Make a move or a signal, and wait for its answer.

    Biberbande's `pass` needs no tap where it is the only move.
    """
    game = page.locator(READY).get_attribute("data-game")
    if page.locator(f"{BOARD} :is(.chosen, [aria-expanded=true])").count():
        page.locator(BOARD).press("Escape")
    for target in TAPS.get(game, _plain)(page, *move.split()):
        press(target, keyboard)
    page.locator(f"{BOARD}[aria-busy]").wait_for(state="detached")


def arm_knock(page: Page, keyboard: bool = False) -> None:
    press(spot(page, "knock"), keyboard)
    expect(spot(page, "knock")).to_have_attribute("aria-pressed", "true")


def press(target: Locator, keyboard: bool = False) -> None:
    if keyboard:
        _walk_to(target)
        target.page.keyboard.press("Enter")
    elif target.page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()


def hold(target: Locator) -> None:
    """Until it has gone."""
    element = target.element_handle()
    target.hover()
    target.page.mouse.down()
    element.wait_for_element_state("hidden")
    target.page.mouse.up()


def drag(source: Locator, target: Locator) -> None:
    source.hover()
    mouse, box = source.page.mouse, target.bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    mouse.up()


def _walk_to(target: Locator) -> None:
    """Reach `target` by the Tab key alone."""
    element = target.element_handle()
    element.wait_for_element_state("visible")
    for _ in range(80):
        where = element.evaluate("e => document.activeElement.compareDocumentPosition(e)")
        if where == 0:
            return
        target.page.keyboard.press("Tab" if where & 4 else "Shift+Tab")
    raise AssertionError(f"the Tab key never reaches {target}")


def _biberbande(page, verb, slot="", theirs=""):
    if verb == "pass" and not spot(page, "pass").is_visible():
        return
    if verb in ("take", "discard"):
        yield spot(page, "discard")
    elif not slot:
        yield spot(page, "draw" if verb == "twice" else verb)
    if verb == "keep" and spot(page, "keep").is_visible():
        yield spot(page, "keep")
    if slot:
        yield page.locator(f"{BOARD} .own .bb-slot").nth(int(slot) - 1)
    if theirs:
        yield spot(page, theirs)


def _tap_the_stack(page, verb, *words):
    if verb in ("pickup", "skip", "done"):
        asks = verb == "pickup" and len(legal_moves(page)) > 1
        yield spot(page, "cardless")
        if asks:
            yield page.locator("dialog[open] [data-key=yes]")
        return
    card = {"tapin": "in", "cancel": "in", "tapout": "out"}.get(verb, words[0])
    if verb == "add":
        card = spot(page, "stack").locator(".kt-face").last.get_attribute("data-card")
    wanted = {word: 1 for word in words if re.fullmatch(r"t\d", word)}
    wanted |= {f"h{card}": int(word[1:] or 1) for word in words if re.fullmatch(r"h\d?", word)}
    # The first tap chooses all equal cards, and the others give back what is too much.
    for name in wanted:
        if name not in page.evaluate(CHOSEN):
            yield spot(page, name)
            expect(spot(page, name)).to_have_attribute("aria-pressed", "true")
    for name, count in page.evaluate(CHOSEN).items():
        yield from [spot(page, name)] * (count - wanted.get(name, 0))
    yield spot(page, f"aim-{words[-1]}" if verb in ("tapout", "aim") else "stack")


def _tippi_toppi(page, verb, what, where):
    def held(card):
        face = f".kt-card:nth-last-child(2) > .kt-face:last-child[data-card{card}]"
        return page.locator(f"{BOARD} .own .kt-spot:has({face})").first

    if verb == "play":
        yield held(f'="{what}"')
        yield spot(page, f"pile{where}")
    elif what == "have":
        yield held(f'*="{where}"')
        yield spot(page, "have-value" if where.isdigit() else "have-colour")
    else:
        task = page.locator(f"{BOARD} [data-task={where}]")
        yield spot(page, f"pile{where}") if where.isdigit() else task
        yield page.locator(f"{BOARD} button[data-says={what}]")


def _plain(page, *words):
    button = spot(page, f"move:{' '.join(words)}")
    if not button.is_visible():
        yield page.locator(f'{BOARD} button[data-glow][data-spot*=":{words[1]}:"]').last
    yield button


TAPS = {"biberbande": _biberbande, "tap-the-stack": _tap_the_stack, "tippi-toppi": _tippi_toppi}
