"""What a tournament gives back."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Row:
    """One game. `bots` and `scores` go by seat."""

    number: int
    deal: int
    """Games with the same `deal` have the same cards."""
    seed: int
    """Gives those cards in `new_game`."""
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    moves: int
    finished: bool
    """False if it reached the move limit. Then nobody has won it."""


@dataclass(frozen=True)
class Estimate:
    """A mean, and its 95% interval. The ends are `None` where one deal is all there is to go by."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Standing:
    """How one bot did. If it had several seats, the figures are for one of them."""

    bot: str
    games: int
    unfinished: int
    win_rate: Estimate
    """From 0 to 1. Opponents split a shared win."""
    score: Estimate | None
    """Of the finished games; `None` if there are none."""
    decisions: int
    """The moves in which it had a choice."""
    seconds_per_decision: float = field(compare=False)
    """CPU time of the thread that calls `choose`."""
    longest_decision: float = field(compare=False)


@dataclass(frozen=True)
class Difference:
    """`bot` minus `other`, deal by deal, which takes out much of the luck of the cards."""

    bot: str
    other: str
    win_rate: Estimate
    score: Estimate | None


@dataclass(frozen=True)
class Tournament:
    """The result of `simulate`. Two are equal if they differ only in the times taken."""

    game: str
    players: int
    options: dict[str, int | str | bool]
    seed: int
    move_limit: int
    planned: int
    """How many rows there are, unless it was interrupted."""
    unfinished: int
    standings: dict[str, Standing]
    """By the bot's name, in the order given."""
    differences: tuple[Difference, ...]
    """One for each pair of bots, the earlier minus the later."""
    rows: tuple[Row, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """All of it as plain JSON data."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return data

    def __str__(self) -> str:
        played = len(self.rows)
        count = played if played == self.planned else f"{played} of {self.planned}"
        options = ", ".join(f"{name}={value}" for name, value in self.options.items())
        heading = f"{self.game}, {self.players} players ({options}), seed {self.seed}"
        standings = [
            (
                standing.bot,
                shown(standing.win_rate, 100),
                shown(standing.score),
                f"{standing.seconds_per_decision * 1000:.2f}",
                f"{standing.longest_decision * 1000:.1f}",
            )
            for standing in self.standings.values()
        ]
        differences = [
            (f"{d.bot} - {d.other}", shown(d.win_rate, 100, "+"), shown(d.score, 1, "+"))
            for d in self.differences
        ]
        parts = [
            f"{heading}\n{count} games, {self.unfinished} unfinished at {self.move_limit} moves",
            as_table(("bot", "wins % (95%)", "score (95%)", "ms/decision", "longest"), standings),
            as_table(("paired difference", "wins % (95%)", "score (95%)"), differences),
        ]
        return "\n\n".join(filter(None, parts))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def shown(estimate: Estimate | None, scale: int = 1, sign: str = "", digits: int = 1) -> str:
    if estimate is None:
        return "-"
    form = f"{sign}.{digits}f"
    mean = f"{estimate.mean * scale:{form}}"
    if estimate.low is None or estimate.high is None:
        return mean
    return f"{mean} ({estimate.low * scale:{form}} to {estimate.high * scale:{form}})"


def as_table(header: tuple[str, ...], rows: list[Any]) -> str:
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in (header, *rows)
    )
