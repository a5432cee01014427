"""Tables that many tests begin with."""

import pytest

from tests.web.player import play

# The lobby's chip for each game's shortest form.
SHORTEST = {
    "biberbande": "option.rounds:1",
    "tap-the-stack": "option.limit:1",
    "tippi-toppi": "option.tasks:6",
}


def each_game(first="de"):
    """Every game, with the two languages taking turns."""
    languages = ("de", "en", "de") if first == "de" else ("en", "de", "en")
    return pytest.mark.parametrize(("game", "language"), [*zip(SHORTEST, languages, strict=True)])


def short_table(visitors, game, bots=1, **settings):
    host = visitors.player(**settings).open_table(game, bots=bots)
    host.choose(SHORTEST[game])
    return host


def couple(visitors, game, bots=0, **settings):
    """Mia, the host, and Tom, with the cards dealt and Mia to move."""
    mia = short_table(visitors, game, bots, **settings)
    tom = visitors.player(**settings).join(mia, "Tom")
    mia.deal()
    play(tom, mia, until="move", by=mia)
    return mia, tom


def leave_to_bot(mia):
    """The quickest way to a game's end."""
    mia.open_person("Mia")
    mia.tap("mind")
    mia.page.locator("dialog.people").wait_for(state="detached")
