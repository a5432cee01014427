"""The sticker album: the first moment in the book that earns each member each sticker."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from kartentisch.core.stickers import Story
from kartentisch.family import games
from kartentisch.family.players import Players
from kartentisch.family.state import Family, Leafing, lasting_id
from kartentisch.games.loading import replay
from kartentisch.games.registry import SPECS
from kartentisch.protocol.discover import Album, Moment
from kartentisch.protocol.facts import Game


class Find(NamedTuple):
    sticker: str
    seat: int
    frame: int


def leafing_of(family: Family) -> Leafing:
    """A release with other stickers begins at the first page again."""
    edition = lasting_id([(name, *spec.stickers) for name, spec in SPECS.items() if spec.stickers])
    if family.tally.album.edition != edition:
        family.tally.album = Leafing(edition)
    return family.tally.album


def finds_in(records: list[str | None]) -> list[list[Find]]:
    """It plays each game again, and so runs in a worker."""
    return [list(_finds(record)) if record else [] for record in records]


def _finds(record: str) -> Iterator[Find]:
    data = json.loads(record)
    if not ((spec := SPECS.get(data["game"])) and spec.stickers):
        return
    game = replay(data)
    story = Story.of(game.players, game.options, game.winners, game.events(None))
    for name, earned in spec.stickers.items():
        firsts: dict[int, int] = {}
        for seat, beat in earned(story):
            firsts.setdefault(seat, beat.frame)
        yield from (Find(name, *first) for first in firsts.items())


def note(leafing: Leafing, players: Players, game: Game, finds: list[Find]) -> None:
    """Games must come in order of play."""
    leafing.after, leafing.games = games.place_in_book(game), leafing.games + 1
    line = games.shown(game, players)
    for name, seat, frame in [] if line.taken_out or line.same_deal else finds:
        if member := line.players[seat].member:
            own = leafing.earned.setdefault(member, {}).setdefault(line.game, {})
            own.setdefault(name, Moment(line.key, frame))


def unread(family: Family) -> int:
    return family.tally.games + family.tally.taken_out - leafing_of(family).games


def of(family: Family, member: int) -> Album:
    own = leafing_of(family).earned.get(member, {})
    stickers = {
        game: {name: own.get(game, {}).get(name) for name in spec.stickers}
        for game, spec in SPECS.items()
        if spec.stickers
    }
    return Album(stickers, unread(family))
