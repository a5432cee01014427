"""What a league gives back."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from kartentisch.analysis.league import elo
from kartentisch.analysis.league.deals import Fixture
from kartentisch.analysis.league.folder import Folder
from kartentisch.analysis.league.sequential import ERROR_RATE, SequentialTest, Verdict
from kartentisch.analysis.results import Estimate, as_table, shown
from kartentisch.analysis.standings import rate


@dataclass(frozen=True)
class Rated:
    elo: Estimate
    """Above the lowest anchor; of two bots alone, above the second."""
    rung: Estimate | None
    """Its place among the anchors. At their ends it may lie further out."""
    is_anchor: bool


@dataclass(frozen=True)
class Contest:
    """The sequential test of two bots."""

    bot: str
    other: str
    verdict: Verdict
    """On `bot`."""
    margin: float
    share: Estimate
    """What it has won, from 0 to 1."""


@dataclass(frozen=True)
class Forfeits:
    games: int
    cause: str
    """Of the first, like the next two."""
    traceback: str
    record: str


@dataclass(frozen=True)
class League:
    """The result of `league`."""

    game: str
    players: int
    options: dict[str, int | str | bool]
    seed: int
    deals: int
    earlier: int
    """How many of them were in the folder already."""
    ratings: dict[str, Rated]
    """By name, the best first."""
    test: Contest | None
    forfeits: dict[str, Forfeits]
    records: list[str]
    """Files, two for each of the deals where the bots differed most."""
    folder: str

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return data

    def __str__(self) -> str:
        heading = f"{self.game}, {self.players} players, {self.deals} deals, seed {self.seed}"
        if self.earlier:
            heading += f"\n{self.earlier} of the deals are from an earlier run, in {self.folder}"
        rows = [
            (name + " (anchor)" * it.is_anchor, shown(it.elo, digits=0), shown(it.rung))
            for name, it in self.ratings.items()
        ]
        header = ("bot", "Elo (95%)", "rung (95%)")[: 2 if self.test else 3]
        faults = [
            f"Games that {name} lost by a fault: {it.games}. In {it.record} {it.cause}."
            for name, it in self.forfeits.items()
        ]
        names = " ".join(Path(file).name for file in self.records)
        records = f"They differed most in these records of {self.folder}, which open on the page:"
        parts = [
            heading,
            as_table(header, [row[: len(header)] for row in rows]),
            "\n".join(faults),
            self._verdict(),
            f"{records}\n{names}" if self.records else "",
        ]
        return "\n\n".join(filter(None, parts))

    def _verdict(self) -> str:
        if not (test := self.test):
            return ""
        first, second = test.bot, test.other
        sentence = {
            "better": f"{first} is better than {second}.",
            "not better": f"{first} is not better than {second}, or by less than the margin.",
            "undecided": "It is not decided yet. Run it again, with more deals if need be.",
        }[test.verdict]
        return (
            f"{sentence}\n{first} won {shown(test.share, 100)} per cent. The test tells 50 from "
            f"{50 + 100 * test.margin:g}, and errs in {ERROR_RATE:.0%} of contests."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def summary(
    fixture: Fixture,
    folder: Folder,
    anchors: dict[int, str],
    test: SequentialTest | None,
    most: int,
) -> League:
    """Of a test, only the deals count that it has taken."""
    outcomes = folder.outcomes[: test.deals if test else most]
    deals = [outcome.shares for outcome in outcomes]
    faults = [fault for outcome in outcomes for fault in outcome.faults]
    counts, firsts = Counter(it.bot for it in faults), {it.bot: it for it in reversed(faults)}
    share = rate({deal: shares[:1] for deal, shares in enumerate(deals)}) if deals else None
    return League(
        game=fixture.game,
        players=fixture.players,
        options=fixture.options,
        seed=fixture.seed,
        deals=len(deals),
        earlier=min(folder.earlier, len(deals)),
        ratings=_ratings(fixture, deals, anchors) if deals else {},
        test=Contest(*fixture.pairs[0], test.verdict, test.margin, share)
        if test and share
        else None,
        forfeits={
            name: Forfeits(counts[name], it.cause, it.traceback, str(folder.first_fault(name)))
            for name, it in firsts.items()
        },
        records=list(map(str, folder.widest())),
        folder=str(folder.path),
    )


def _ratings(
    fixture: Fixture, deals: list[list[float]], anchors: dict[int, str]
) -> dict[str, Rated]:
    zero = anchors[min(anchors)] if anchors else fixture.pairs[0][1]
    found, again = elo.fit(fixture.pairs, deals, zero), elo.resampled(fixture.pairs, deals, zero)

    def rung(name: str, ratings: elo.Ratings) -> float:
        return elo.rung_at(ratings[name], {number: ratings[it] for number, it in anchors.items()})

    def rated(name: str) -> Rated:
        points = elo.estimate(found[name], [each[name] for each in again])
        if len(anchors) < 2 or name in anchors.values():
            return Rated(points, None, name in anchors.values())
        return Rated(
            points, elo.estimate(rung(name, found), [rung(name, it) for it in again]), False
        )

    return {name: rated(name) for name in sorted(found, key=lambda name: -found[name])}
