"""What the runtime needs of the world, beside a `Bus`: stores, bots, and connections."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from kartentisch.analysis.hints import Hint
from kartentisch.core.view import View
from kartentisch.family.state import Effects, Page
from kartentisch.protocol.commands import Level
from kartentisch.protocol.facts import Game
from kartentisch.protocol.refusal import Refusal
from kartentisch.table.listing import Listing
from kartentisch.table.snapshot import Snapshot


class Connection(Protocol):
    """The way to one page. Neither method waits, so that no page holds up its table."""

    def send(self, message: bytes) -> None: ...

    def close(self, refusal: Refusal) -> None:
        """Say why, and hang up."""


class BotRunner(Protocol):
    """Runs `jobs`, without holding up the tables."""

    think_seconds: float
    """The longest that a bot thinks."""

    def warm_up(self) -> None:
        """A bot will soon be needed."""

    async def choose(self, level: Level, view: View, seed: int | None) -> str:
        """A legal move, always and within a second, though perhaps one without a search."""

    async def signals(self, seats: list[tuple[Level, View]], seed: int | None) -> list[list[str]]:
        """What each of these seats has to say."""

    async def hint(self, view: View, seed: int | None) -> Hint | None:
        """`None` if the seat has no move and nothing to say. May raise the `Refusal` `busy`."""


class StoreDown(Exception):
    """The disk is full, or the database cannot be reached."""


class Conflict(Exception):
    """Another server has written this step first, or the table has been deleted."""


class Store(Protocol):
    """Methods raise `StoreDown` when they cannot do their job."""

    @property
    def has_peers(self) -> bool:
        """Whether other servers may be using it."""

    async def append(self, code: str, number: int, step: str, awake: bool | None) -> None:
        """Store a table's `number`-th step durably; step 0 creates it. May raise `Conflict`.

        Unless `awake` is `None`, it also notes that the table is in use, and whether a bot of
        its may be due.
        """

    async def read(self, code: str, since: int) -> list[tuple[int, str]]:
        """A table's numbered steps, from number `since` on."""

    async def snapshot(self, code: str) -> str | None:
        """The state of a table's latest snapshot."""

    async def keep(self, code: str, snapshot: Snapshot) -> None:
        """Store a snapshot, unless there is a later one, and the past that it leaves out."""

    async def knows(self, code: str, device: int, command: str) -> bool:
        """Whether a command is in a table's stored past."""

    async def summaries(self, code: str, before: int, count: int) -> list[str]:
        """Of the `count` stored games that come last `before` that number, the latest first."""

    async def record(self, code: str, number: int) -> str | None:
        """Of a stored game."""

    async def rest(self, code: str, length: int) -> None:
        """Note that no bot is due at a table, unless its log has grown beyond `length`."""

    async def awake(self) -> list[str]:
        """The tables at which a bot may be due."""

    async def delete_unused(self, since: int) -> list[str]:
        """Delete some of the tables that have not been in use `since` then, and name them."""

    async def check(self) -> None:
        """Return only if it can be written to."""


class FamilyStore(Protocol):
    """Methods raise `StoreDown` when they cannot do their job."""

    async def load(self, id_: str) -> tuple[int, str] | None:
        """A family's version and state."""

    async def version(self, id_: str) -> int:
        """0 for a family that it does not have."""

    async def all(self) -> dict[str, str]:
        """Every family's state, by its id."""

    async def save(self, id_: str, version: int, state: str, effects: Effects) -> None:
        """All or nothing. Version 1 creates it; any but the next one raises `Conflict`."""

    async def delete(self, id_: str) -> list[str]:
        """With its book and its tables, whose codes it returns. Its id is then withdrawn."""

    async def withdrawn(self, digests: Sequence[str]) -> dict[str, str]:
        """Why, for those that are."""

    async def is_keyless(self, id_: str) -> bool:
        """Whether it began with a charge."""

    async def keyless_bytes(self) -> int:
        """All those families' charges."""

    async def games(self, id_: str, after: str, count: int) -> list[Game]:
        """In order of play, from the next `after` that place in the book."""

    async def latest(self, id_: str, skip: int, count: int) -> list[Game]:
        """The last played first."""

    async def pages(self, id_: str, keys: Sequence[str]) -> list[Page]:
        """Those that the book has, in the order of their `keys`."""

    async def list_table(self, id_: str, steps: int, listing: Listing, tags: list[str]) -> None:
        """Unless it is listed after more `steps`. Raises `Conflict` if either has been deleted."""

    async def listings(
        self, id_: str, counts: Mapping[str, int], skip: int = 0
    ) -> dict[str, list[Listing]]:
        """So many with each of these tags, the latest first."""

    async def count(self, id_: str, tags: Sequence[str]) -> list[int]:
        """How many listings each has."""

    async def add_pairing(self, code: str, secret: str, until: int, now: int) -> None:
        """Both are digests. Raises `Conflict` if the code is taken."""

    async def pairing_secret(self, code: str, now: int) -> str | None:
        """Of a browser that is still waiting."""

    async def paired_family(self, secret: str, now: int) -> str | None:
        """The family that has let it in; an empty text while it waits, and `None` after that."""
