"""What a table asks of its bots. They get a seat's view and nothing else."""

from kartentisch.analysis import hints
from kartentisch.core.view import View
from kartentisch.games.bots import bot
from kartentisch.protocol.commands import Level


def choose(level: str, view: View, think: float | None, seed: int | None) -> str:
    return str(bot(level, seed=seed, think=think).choose(view))


def signals(seats: list[tuple[Level, View]], seed: int | None) -> list[list[str]]:
    return [list(map(str, bot(level, seed=seed).signals(view))) for level, view in seats]


def hint(view: View, think: float, seed: int | None) -> hints.Hint | None:
    has_one = view.legal_moves or bot("hard", seed=seed).signal(view)
    return hints.hint(view, think=think, seed=seed) if has_one else None
