"""A walk past every screen of the page, for checking or photographing them."""

from tests.web.parties import SHORTEST, leave_to_bot
from tests.web.player import play


def shared_screens(visitors, **settings):
    """The screens that are the same for every game, as (name, the player who sees it)."""
    host = visitors.player(**settings).go_home()
    yield "start", host
    yield from _dialog(host, "settings", "settings")
    yield from _dialog(host, "naming", "open:biberbande")
    host.open_table("biberbande")
    guest = visitors.player(**settings)
    guest.page.goto(f"{guest.home}#t=CCCCCC")
    guest.wait_for(".lone")
    yield "dead-end", guest
    guest.page.goto(f"{guest.home}#t={host.code}")
    guest.wait_for(".door")
    yield "door", guest
    guest.enter("name", "Oma")
    guest.wait_for(".lobby .link")
    yield "guest-lobby", guest
    tv = visitors.player(**settings).watch_on_tv(host)
    yield "tv-lobby", tv
    host.add_person("Ben")
    host.open_person("Oma")
    yield "person", host
    host.close_dialogs()
    host.deal()
    host.wait_for(".handover")
    yield "hand-over", host
    yield from _dialog(host, "menu", "menu")
    yield from _dialog(host, "invite", "menu", "invite")
    yield from _dialog(host, "private-link", "menu", "carry")
    yield from _dialog(host, "confirm", "menu", "end")
    yield from _dialog(host, "people", "people")
    guest.page.close()
    tv.page.close()
    host.tap("menu", "pause")
    host.context.set_offline(True)
    host.wait_for(".offline")
    yield "offline", host
    host.context.set_offline(False)
    yield "unfinished", _at(host.go_home(), ".unfinished li")


def one_game(visitors, game, players, **settings):
    """A game's screens, from its lobby to the look back."""
    mia = visitors.player(**settings).open_table(game, bots=players - 1)
    mia.choose(SHORTEST[game])
    mia.open_person("Mia")
    mia.choose("hints")
    mia.close_dialogs()
    mia.page.locator("main").evaluate("main => main.scrollTo(0, 0)")
    yield "lobby", mia
    mia.deal()
    play(mia, until="move").tap("hint")
    yield "hint", _at(mia, ".status .hint")
    tv = visitors.player(**settings).watch_on_tv(mia)
    yield "tv", _at(tv, ".board")
    tv.page.close()
    yield from _dialog(mia, "rules", "rules")
    yield from _dialog(mia, "log", "menu", "log")
    leave_to_bot(mia)
    mia.until(lambda: mia.wanted() in ("read", "ending"))
    if mia.wanted() == "read":
        yield "reveal", mia
    yield "ending", play(mia)
    mia.tap("look-back", "next")
    yield "look-back", mia
    mia.go_home().tap(f"learn:{game}")
    yield "lesson", _at(mia, ".status .lesson")
    mia.page.close()


def _at(player, selector):
    player.wait_for(selector)
    return player


def _dialog(player, name, *keys):
    player.tap(*keys)
    yield name, _at(player, "dialog[open]")
    player.close_dialogs()
