"""A family as it is stored. It must open for ever: add fields with defaults, never change them."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from kartentisch.core.spec import Options
from kartentisch.games.registry import SPECS
from kartentisch.protocol.commands import Pace
from kartentisch.protocol.discover import Moment
from kartentisch.protocol.facts import CupFact, Game, Identified
from kartentisch.protocol.family import GameTally, MemberInfo, Pad, RuleSet
from kartentisch.protocol.refusal import Refusal

_Base = TypeVar("_Base", bound=Struct)

Why = Literal["signed_out", "removed", "withdrawn", "deleted"]
"""A key opens nothing any more. Only `deleted`, which is said of a family's id, can be undone."""


class Member(MemberInfo):
    player: str = ""
    """Their id in books."""
    pace: Pace = "normal"

    @property
    def info(self) -> MemberInfo:
        return narrowed(self, MemberInfo)


class Device(Struct):
    digest: str
    members: dict[int, int]
    """Since when each is on it. A television has none."""
    since: int
    came_by: list[int] = []
    """Links."""
    seats: list[str] = []
    """The digests by which tables knew it before they knew it as the family's."""


class Link(Struct):
    digest: str
    members: list[int]
    since: int
    made_by: int | None = None
    """A device, unless the computer's owner has made it, or it has a `table`."""
    table: str | None = None
    """If it is a seat at the table that the family was made from. It works once."""


class CupScore(Struct):
    played: int = 0
    points: dict[int, int] = {}


class Party(Struct):
    """Members who have won missions together."""

    game: str
    members: list[int]
    won: list[int] = []


class Leafing(Struct):
    """How far the album has got through the book, and what it has found."""

    edition: str = ""
    after: str = ""
    games: int = 0
    earned: dict[int, dict[str, dict[str, Moment]]] = {}
    """By member, game and sticker."""


class Tries(Struct):
    """At one day's deal."""

    tables: dict[int, str] = {}
    """The code of each member's."""
    strongest: str | None = None
    """That bot's `DailyResult`, as JSON."""


class Tally(Struct):
    """A cache of what `book.count` makes of all games, in order of play."""

    is_stale: bool = False
    games: int = 0
    taken_out: int = 0
    last: tuple[int, int, str] = (0, 0, "")
    by_game: dict[str, GameTally] = {}
    cups: dict[int, CupScore] = {}
    parties: dict[str, Party] = {}
    days: dict[str, dict[int, str]] = {}
    """For the latest deals of the day, the key of each member's first try."""
    absent: list[str] = []
    """Games that were not installed when their lines were counted, and so lack their results."""
    album: Leafing = msgspec.field(default_factory=Leafing)
    """It takes the games' records, so it is brought up to date only when somebody looks."""


class Family(Struct):
    name: str
    book: str
    """The same in a family that was imported from this one."""
    members: dict[int, Member] = {}
    devices: dict[int, Device] = {}
    links: dict[int, Link] = {}
    people_changed_at: float = 0
    """When any of those three last did. It never goes back."""
    next_id: int = 1
    options: dict[str, Options] = {}
    rule_sets: list[RuleSet] = []
    cups: list[CupFact] = []
    identities: list[Identified] = []
    removed: list[str] = []
    """Players, whose names the book must not have."""
    pad: Pad | None = None
    closed_pad: tuple[int, bool] | None = None
    """The last one's version, and whether it was kept."""
    tally: Tally = msgspec.field(default_factory=Tally)
    days: dict[str, Tries] = {}
    skills: dict[int, dict[str, int]] = {}
    """In puzzles, by member and game."""

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def member(self, id_: int) -> Member:
        if id_ not in self.members:
            raise Refusal("no_member")
        return self.members[id_]

    def has_grown_up(self, device: Device) -> bool:
        return any(self.members[id_].grown_up for id_ in device.members)


class Page(NamedTuple):
    """A game with what is stored beside it."""

    game: Game
    record: str | None = None
    source: str | None = None
    """The code of its table, and its number there."""


@dataclass
class Effects:
    """What a change does beyond the document."""

    pages: list[Page] = field(default_factory=list)
    """New or changed. One without a record or a source keeps the one that it has."""
    withdrawn: dict[str, Why] = field(default_factory=dict)
    """By digest. This outlasts the family, so that no restore revives a key."""
    pairing: str | None = None
    """One that has been answered."""
    charge: int | None = None
    """Bytes of the room for families made without a key. A family that begins without has none."""


def narrowed(struct: Struct, base: type[_Base]) -> _Base:
    """Without the fields that its class has added to `base`."""
    return base(*msgspec.structs.astuple(struct)[: len(base.__struct_fields__)])


def lasting_id(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def encode(family: Family) -> str:
    return msgspec.json.encode(family).decode()


def decode(text: str) -> Family:
    family = msgspec.json.decode(text, type=Family)
    family.tally.is_stale |= any(game in SPECS for game in family.tally.absent)
    return family
