"""What bots' worker processes are asked to do. They get a seat's view and nothing else."""

from kartentisch.analysis import hints
from kartentisch.bots.levels import bot
from kartentisch.core.view import View
from kartentisch.games.registry import spec_of
from kartentisch.tables.messages import Hint


def warm_up() -> None:
    """Unpickling this function has imported the engine, which is all there is to do."""


def choose(level: str, view: View, think: float, seed: int | None) -> str:
    return str(bot(level, seed=seed, think=think).choose(view))


def signals(seats: list[tuple[str, View]], seed: int | None) -> list[str | None]:
    said = [bot(level, seed=seed).signal(view) for level, view in seats]
    return [None if signal is None else str(signal) for signal in said]


def hint(view: View, think: float, seed: int | None) -> Hint:
    found = hints.hint(view, think=think, seed=seed)
    return Hint(found.move, found.reason, found.values)


def prepare(game: str) -> None:
    spec_of(game).prepare()
