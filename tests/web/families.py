"""Families for the browser tests."""

import json

from tests.server.families import Device


def bergers(server):
    """Mama's device, which carries little Lina too, and Papa's and Oma's."""
    mama = Device.founding(server).add("Lina", here=True, child=True)
    return mama, mama.add("Papa"), mama.add("Oma")


def browser_of(visitors, device, **settings):
    """A browser that has been let in, at the start page."""
    stored = [{"name": "kartentisch/families", "value": json.dumps([device.token])}]
    origin = {"origin": visitors.home.rstrip("/"), "localStorage": stored}
    player = visitors.player(storage_state={"origins": [origin]}, **settings)
    player.page.goto(player.home)
    player.wait_for(".family, .child-start")
    return player
