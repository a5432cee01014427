"""No screen keeps a name that its owner has given up."""

import itertools
import random

from tests.server.clients import Client, gather
from tests.web.player import play

# All that the page says, labels included, apart from what a screen reader has been told already.
SAID = """() => {
  const page = document.body.cloneNode(true);
  page.querySelectorAll("#live, #notices").forEach((region) => region.remove());
  return page.innerHTML;
}"""


def test_renaming_a_person_changes_every_screen_that_names_them(visitors):
    (host,) = gather(visitors.server, "biberbande", 1, rounds=2)
    tom, tv = visitors.player().join(host, "Tom"), visitors.player().watch_on_tv(host)
    names, rng = itertools.pairwise(f"Oma{number:02}" for number in range(99)), random.Random(1)
    host.do("edit", person=host.person, name="Oma00")

    def rename(*players):
        old, new = next(names)
        for player in players:
            player.until(lambda player=player: old in player.page.evaluate(SAID))
        host.do("edit", person=host.person, name=new)
        for player in players:
            player.until(lambda player=player: new in player.page.evaluate(SAID))
            assert old not in player.page.evaluate(SAID)

    def rename_in(*keys):
        tom.tap(*keys)
        tom.wait_for("dialog[open]")
        rename(tom)
        tom.close_dialogs()

    def play_until(wanted):
        def step():
            if (now := tom.wanted()) == wanted:
                return True
            tom.act(now)
            host.sync().act(rng)
            return False

        tom.until(step)

    rename(tom, tv)  # the lobby, where they wait for the host
    host.do("start"), host.put_away()
    play(tom, until="look").act("look")
    host.until(lambda: host.game["legal_moves"]).play("draw")
    rename(tom, tv)  # the plate, the cards' labels, the prompt and the caption
    rename_in("people")
    rename_in("menu", "log")
    play_until("read")
    rename(tom)
    play_until("move")
    rename_in("scores")
    play_until("ending")
    rename(tom, tv)
    tom.tap("look-back", "next")
    rename(tom)
    Client.close_all()
