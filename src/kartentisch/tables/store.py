"""What tables need of a database, and what servers that share one tell each other."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct


class StoreDown(Exception):
    """The disk is full, or the database cannot be reached."""


class Conflict(Exception):
    """Another server has written this step first, or the table has been deleted."""


class Written(Struct, tag=True):
    """A doorbell: the table's log now has so many `steps`."""

    code: str
    steps: int


class Present(Struct, tag=True):
    """The devices that `server` has at a table; `None` once the table has left its memory."""

    server: str
    code: str
    devices: list[int] | None
    wants_reply: bool = False


class Alive(Struct, tag=True):
    server: str


class Nudging(Struct, tag=True):
    server: str
    code: str
    person: int
    by: int


Note = Written | Present | Alive | Nudging


class Store(Protocol):
    """Methods raise `StoreDown` when they cannot do their job."""

    @property
    def is_shared(self) -> bool:
        """Whether other servers may be using it."""

    async def append(self, code: str, number: int, step: str, awake: bool | None) -> None:
        """Store a table's `number`-th step durably; step 0 creates it. May raise `Conflict`.

        Unless `awake` is `None`, it also notes that the table is in use, and whether a bot of
        its may be due.
        """

    async def read(self, code: str, since: int) -> list[tuple[int, str]]:
        """A table's numbered steps, from number `since` on."""

    async def rest(self, code: str, length: int) -> None:
        """Note that no bot is due at a table, unless its log has grown beyond `length`."""

    async def awake(self) -> list[str]:
        """The tables at which a bot may be due."""

    async def delete_unused(self, since: int) -> list[str]:
        """Delete some of the tables that have not been in use `since` then, and name them."""

    async def check(self) -> None:
        """Return only if it can be written to."""

    def tell(self, note: Note) -> None:
        """Pass `note` to the other servers, if possible."""

    def listen(self, hear: Callable[[Note | None], None]) -> None:
        """Have `hear` called with each note, and with `None` when some may have been missed."""
