"""What a first visit transfers."""

from tests.web.player import Player, play


def first_load(player: Player, game: str) -> int:
    """Bytes, headers included, from an empty cache by way of the lobby to one's first move."""
    transferred: list[int] = []
    network = player.context.new_cdp_session(player.page)
    network.on(
        "Network.loadingFinished", lambda sent: transferred.append(sent["encodedDataLength"])
    )
    network.on(
        "Network.webSocketFrameReceived",
        lambda sent: transferred.append(len(sent["response"]["payloadData"])),
    )
    network.send("Network.enable")
    player.open_table(game, bots=1).deal()
    play(player, until="move")
    player.page.wait_for_load_state("networkidle")
    return sum(transferred)
