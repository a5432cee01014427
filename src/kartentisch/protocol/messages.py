"""What a client receives over the socket. docs/protocol.md explains each message."""

from typing import Any, Literal

from msgspec import Struct

from kartentisch.analysis.hints import Hint
from kartentisch.bots.levels import NamedLevel
from kartentisch.core.narration import Phrase
from kartentisch.protocol.commands import Pace

Role = Literal["player", "watcher", "screen", "gone"]
Phase = Literal["lobby", "playing", "over"]
Ending = Literal["finished", "host", "move_limit"]
UndoStatus = Literal["open", "granted", "declined", "lapsed"]
Json = dict[str, Any]


class Person(Struct):
    """Somebody at the table: a person, a bot or a shared screen."""

    id: int
    name: str
    label: str
    avatar: int
    role: Role
    seat: int | None
    device: int | None
    bot: NamedLevel | Literal["remote"] | None
    online: bool
    minded: bool
    asks_for: int | None
    aid: bool
    hints: bool
    aloud: bool
    games: int
    wins: int
    member: int | None
    child: bool
    rung: int | None
    consents: list[int]
    """The devices that agree to their hand going to a shared one."""


class MissionInfo(Struct):
    """One stop of a journey."""

    number: int
    name: str
    options: dict[str, int | str | bool]
    idea: tuple[str, ...]
    """The tasks that it begins with."""
    lengths: tuple[int, ...]
    """How many tasks it has for one player, for two, and so on."""
    is_last: bool


class TableInfo(Struct):
    """The part of the state that is the same for everybody and outlasts a game."""

    code: str
    phase: Phase
    game: str
    options: dict[str, int | str | bool]
    first: int | None
    host: int | None
    host_away: bool
    pace: Pace
    locked: bool
    paused: bool
    people: list[Person]
    undo: bool
    games: int
    relaxed: bool
    family: str | None
    has_loudspeaker: bool
    """A shared screen is connected and `audible`."""
    mission: MissionInfo | None
    day: str | None
    """If it is a member's try at that day's deal."""


class You(Struct):
    """Who this socket is."""

    people: list[int]
    host: bool
    seats: list[int]
    seat: int | None
    hand_to: int | None


class Round(Struct):
    """A finished round: each seat's cards, their points, and the totals after it."""

    round: int
    hands: tuple[tuple[str, ...], ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    seat: int | None = None
    reason: str | None = None
    """Why the points of `seat` are not what its cards add up to."""


class Look(Struct):
    """One of the seat's own cards, shown until it is put away."""

    place: int
    card: str


class Clock(Struct):
    """Seconds left when the message was sent."""

    left: float
    running: bool


class LessonStep(Struct):
    """How many of the lesson's moves are made, and the next one."""

    step: int
    steps: int
    seat: int | None
    move: str | None


class UndoInfo(Struct):
    """The latest request to take a turn back, until the next move."""

    seat: int
    status: UndoStatus
    waiting_for: list[int]
    declined_by: list[int]
    """The seats whose device has said no. It may still say yes."""


class Result(Struct):
    """How a game ended. `reason` is the rules' own, if they ended it."""

    ending: Ending
    reason: str | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class GameInfo(Struct):
    """The game on the table, as this socket may see it."""

    number: int
    name: str
    options: dict[str, int | str | bool]
    seats: list[int]
    same_deal: bool
    version: int
    screen: Json
    view: Json | None
    legal_moves: list[str]
    legal_signals: list[str]
    looks: list[Look]
    reveal: Round | None
    waiting_for: list[int]
    overdue: list[int]
    sheet: list[tuple[int, ...]]
    clock: Clock | None
    lesson: LessonStep | None
    result: Result | None
    may_undo: int | None
    undo: UndoInfo | None
    taken_back: int
    may_reopen: bool
    may_hurry: int | None
    excuse: Phrase | None
    """Why the last move, a bot's, went against somebody's signal."""


class State(Struct, tag="state"):
    """Everything that this socket may know now. Sent after `hello` and after each change."""

    table: TableInfo
    you: You
    game: GameInfo | None
    events: list[Json]
    history: list[Json] | None
    narration: list[Phrase | None]
    """What to say about each of the `history` and then the `events`; `None` for a silent one."""


class Changes(Struct, tag="changes", omit_defaults=True):
    """A `state` without what is as it was, for a socket that has asked for that."""

    table: TableInfo | None = None
    you: You | None = None
    game: Json | None = None
    """Some fields of the game. Another game, or the lobby, comes in a whole `state`."""
    events: list[Json] = []
    narration: list[Phrase | None] = []


class Done(Struct, tag="done"):
    """The command is stored. It never carries a card, a hint's move aside."""

    id: str
    repeat: bool = False
    hint: Hint | None = None


class Refused(Struct, tag="refused"):
    """Nothing has changed. If `final`, the socket closes and trying again will not help."""

    id: str | None
    key: str
    values: dict[str, str | int]
    message: str
    final: bool = False


class Nudged(Struct, tag="nudged"):
    """`by` reminds `person`, who is on this device."""

    person: int
    by: int


class Reacted(Struct, tag="reacted"):
    person: int
    reaction: str


class Hurried(Struct, tag="hurried"):
    """For a remote bot. It holds until `may_hurry` is `None`."""


class Pong(Struct, tag="pong"):
    """The answer to `ping`."""


ServerMessage = State | Changes | Done | Refused | Nudged | Reacted | Hurried | Pong
