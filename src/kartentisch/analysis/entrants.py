"""From the ways that users name a bot to something that makes one for each seat and game."""

import copy
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from kartentisch.bots.levels import LEVELS, LEVELS_IN_WORDS, Bot
from kartentisch.core.errors import quote
from kartentisch.games.bots import bot

BotSource = str | Callable[..., Bot] | Bot
"""A level, `module:name`, a factory that takes `seed=`, or a bot to be copied for each seat."""


class BotFailed(Exception):
    """A bot could not be loaded, raised an exception, or chose a move that is not legal.

    `traceback` is the bot's own, as text. In a tournament, `record` is game `number` up to there:
    `replay(record).view(seat)` is the view it was given, and `seed` what its factory was given.
    """

    def __init__(
        self,
        message: str,
        traceback: str = "",
        record: dict[str, Any] | None = None,
        seat: int | None = None,
        seed: int | None = None,
        number: int | None = None,
    ) -> None:
        super().__init__(message)
        self.traceback = traceback
        self.record = record
        self.seat = seat
        self.seed = seed
        self.number = number


@dataclass(frozen=True)
class Entrant:
    """A named bot, with its `module:name` already looked up."""

    name: str
    source: BotSource

    def make(self, seed: int | None, think: float | None) -> Bot:
        """A fresh bot. A factory gets `seed` and `think` only if it takes them."""
        source: Any = self.source
        if isinstance(source, str):
            return bot(source, seed=seed, think=think)
        if _is_bot(source):
            made: Bot = copy.deepcopy(source)
        else:
            takes = inspect.signature(source).parameters
            is_open = any(one.kind is one.VAR_KEYWORD for one in takes.values())
            given = {"think": think} if think is not None and "think" in takes else {}
            made = source(seed=seed, **given) if is_open or "seed" in takes else source(**given)
        if not _is_bot(made):
            raise TypeError(f"the factory returned {quote(made)}, which has no choose(view)")
        return made


def entrant(source: BotSource, name: str | None = None) -> Entrant:
    if name is None:
        name = source.strip() if isinstance(source, str) else name_of(source)
    found: Any = source
    if isinstance(source, str):
        found = source.strip()
        if found in LEVELS:
            return Entrant(name, found)
        found = _look_up(found)
    if not (callable(found) or _is_bot(found)):
        raise ValueError(f"{name} is neither a bot with choose(view) nor a factory of bots")
    return Entrant(name, found)


def entrants(bots: str | Sequence[BotSource] | Mapping[str, BotSource]) -> list[Entrant]:
    """One for each item. Items share a name only if they are the same bot."""
    if not bots:
        raise ValueError("bots is empty; name at least one, such as 'medium'")
    if isinstance(bots, Mapping):
        return [entrant(source, str(name)) for name, source in bots.items()]
    if not isinstance(bots, Sequence):
        raise ValueError(f"bots must be a list, such as ['hard', 'medium'], not {quote(bots)}")
    found: list[Entrant] = []
    for source in bots.split(",") if isinstance(bots, str) else bots:
        new = entrant(source)
        same = [old for old in found if old.source == new.source]
        if not same and any(old.name == new.name for old in found):
            new = Entrant(f"{new.name} #{len(found) + 1}", new.source)
        found.append(same[0] if same else new)
    return found


def checked_think(think: float | None) -> float | None:
    """Refuses a bad `think` before any work starts."""
    return bot("random", think=think).think


def fill(given: list[Entrant], seats: int) -> list[Entrant]:
    """One entrant a seat: each has one, and the last has all that remain."""
    if len(given) > seats:
        raise ValueError(f"{len(given)} bots do not fit into {seats} seat{'s' * (seats != 1)}")
    return given + given[-1:] * (seats - len(given))


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Around a call into a bot: whatever goes wrong becomes `BotFailed`."""
    try:
        yield
    except Exception as error:
        raise BotFailed(f"{name} failed: {error!r}", own_traceback(error)) from error


def own_traceback(error: BaseException) -> str:
    """The traceback of `error` from where the user's code begins."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(_CALLERS):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


_CALLERS = ("kartentisch.", "contextlib", "importlib", "_frozen_importlib")


def _is_bot(thing: object) -> bool:
    return not isinstance(thing, type) and callable(getattr(thing, "choose", None))


def name_of(source: Any) -> str:
    source = getattr(source, "func", source)  # a functools.partial
    return str(getattr(source, "level", getattr(source, "__name__", type(source).__name__)))


def _look_up(text: str) -> object:
    module_name, _, name = text.rpartition(":")
    if text.endswith(".py"):
        raise ValueError(f"add the name of the bot in that file, as in {text}:Bot")
    if not module_name or not name:
        raise ValueError(
            f"there is no bot {quote(text)}; give a level ({LEVELS_IN_WORDS}) or module:name"
        )
    folder = Path.cwd()
    if module_name.endswith(".py"):
        file = Path(module_name).resolve()
        folder, module_name = file.parent, file.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    invalidate_caches()  # a notebook may have written the file a moment ago
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        absent = error.name if isinstance(error, ModuleNotFoundError) else None
        if module_name.startswith(".") or f"{module_name}.".startswith(f"{absent}."):
            raise ValueError(
                f"there is no module {quote(module_name)}, installed or in {folder}"
            ) from None
        if isinstance(error, ImportError) and module_name.startswith("kartentisch."):
            raise  # a missing extra, whose message says what to install
        raise BotFailed(f"{module_name} could not be imported", own_traceback(error)) from error
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        raise ValueError(f"the module {module_name} has no {quote(name)}") from None
