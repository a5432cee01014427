"""The JSON bodies of the HTTP routes. docs/protocol.md explains each."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from kartentisch.analysis.findings import TurningPoint
from kartentisch.core.narration import Phrase
from kartentisch.core.spec import Option
from kartentisch.protocol.commands import Level, Options, Word
from kartentisch.protocol.messages import Json, Phase, Result

Reach = Literal["computer", "home", "anywhere"]


class GameOffer(Struct):
    """What a lobby needs to know about one game."""

    name: str
    title: str
    players: tuple[int, int]
    options: tuple[Option, ...]
    clock_options: list[str]
    with_children: dict[str, int | str | bool]
    rule_sets: dict[str, dict[str, int | str | bool]]
    cooperative: bool
    highest_wins: bool
    memory_game: bool
    difficulty: str | None
    bot_wins: Mapping[str, Mapping[int, Mapping[int, int]]]
    rungs: Mapping[str, int]
    has_puzzles: bool
    missions: int
    has_lesson: bool
    is_plain: bool
    """It comes from another package, and its screens are `PlainScreen`."""


class Dress(Struct):
    """How the plain board is to show one game."""

    pictures: Mapping[str, str]
    """SVG markup of 100 by 140, by a card's name or `back`."""
    has_board: bool


class Info(Struct):
    """The answer to `GET api/info`."""

    protocol: int
    version: str
    needs_password: bool
    games: list[GameOffer]
    page: str
    instance: str
    lasting_page: str | None
    characters: tuple[str, ...]


class Create(Struct):
    """The body of `POST api/tables`."""

    name: str
    game: Word
    options: Options = {}
    start: Literal["quick", "lesson"] | None = None
    level: Level = "easy"
    role: Literal["player", "screen"] = "player"
    password: str = ""


class Join(Struct):
    """The body of `POST api/tables/CODE/join`."""

    name: str = ""
    role: Literal["player", "watcher", "screen"] = "player"
    bot: bool = False
    wait: bool = False


class Ticket(Struct):
    """The answer to creating or joining. The token is the device's only identity."""

    code: str
    token: str
    person: int


class Find(Struct):
    """The body of `POST api/find`: a code or a link, as typed or pasted."""

    text: str


class Invitation(Struct):
    """Where others find a table, and from how far away that works."""

    link: str
    reach: Reach
    other_links: list[str]
    far_link: str | None
    shared: bool


class Summary(Struct):
    """The answer to `POST api/find`."""

    code: str
    game: str
    phase: Phase
    names: list[str]
    full: bool
    locked: bool
    invitation: Invitation
    used_at: int
    your_turn: bool
    family: str | None
    waiting_for: list[str]
    """The names of those whose turn it is."""


class FindSeats(Struct):
    """The body of `POST api/seats`."""

    tokens: Annotated[dict[Word, Word], Meta(max_length=50)]
    """By their tables' codes."""


class Seats(Struct):
    """The answer to `POST api/seats`: the tables at which those tokens hold."""

    tables: list[Summary]


class PastGame(Struct):
    """One entry of `GET api/tables/CODE/games`."""

    number: int
    game: str
    dealt_at: int
    names: list[str]
    same_deal: bool
    result: Result


class MoveInfo(Struct):
    """One entry of `GET api/games/NAME/moves`. `fields` are those of the library's move."""

    notation: str
    fields: Json
    wording: Phrase


class Frame(Struct):
    """The table with all cards open, after the deal or after one of the record's moves."""

    seat: int | None
    move: str | None
    events: list[Json]
    screen: Json
    narration: list[Phrase | None]


class Replay(Struct):
    """The answer to `POST api/replay`. `frames[i + 1]` follows the record's `moves[i]`."""

    game: str
    players: int
    options: dict[str, int | str | bool]
    names: list[str] | None
    is_over: bool
    frames: list[Frame]
    avatars: list[int] | None
    bots: list[bool] | None
    same_deal: bool
    taken_back: int
    rungs: list[int | None] | None


class Waiting(Struct):
    """The answer to a replay that is not done within `?wait=SECONDS`."""

    ahead: int


class Reviewing(Waiting):
    """The answer to a review that is not done within `?wait=SECONDS`."""

    done: float
    """Roughly the share of the work, from 0 to 1."""
    turning_points: list[TurningPoint]
    """Those found so far. Costlier ones may yet take their place."""
