"""What a first visit transfers."""

from typing import NamedTuple

from tests.web.player import Player, play


class Weight(NamedTuple):
    size: int
    """In bytes, headers and the socket's messages included."""
    requests: int
    """The socket counts as one."""


def first_load(player: Player, game: str) -> Weight:
    """From an empty cache by way of the lobby to one's first move."""
    transferred: list[int] = []
    addresses: list[str] = []
    listeners = {
        "loadingFinished": lambda sent: transferred.append(sent["encodedDataLength"]),
        "webSocketFrameReceived": lambda sent: transferred.append(
            len(sent["response"]["payloadData"])
        ),
        "requestWillBeSent": lambda sent: addresses.append(sent["request"]["url"]),
        "webSocketCreated": lambda sent: addresses.append(sent["url"]),
    }
    network = player.context.new_cdp_session(player.page)
    for event, listener in listeners.items():
        network.on(f"Network.{event}", listener)
    network.send("Network.enable")
    player.open_table(game, bots=1).deal()
    play(player, until="move")
    player.page.wait_for_load_state("networkidle")
    return Weight(sum(transferred), sum(not url.startswith("data:") for url in addresses))
