"""The book's tally: one function of its games, in order of play."""

import math

from msgspec.structs import asdict, replace

from kartentisch.core.options import Options
from kartentisch.family import cups, days, games, journeys, ladder
from kartentisch.family.players import Players
from kartentisch.family.state import Effects, Family, Page, Tally
from kartentisch.games.registry import SPECS, spec_of
from kartentisch.protocol.facts import Game
from kartentisch.protocol.family import Best, GameTally, Line, Placing, Standing, Team

_RECENT = 20


def write(
    family: Family,
    line: Line,
    now: float,
    effects: Effects,
    record: str | None = None,
    source: str | None = None,
) -> None:
    """A game that has just ended."""
    tally, cup = family.tally, cups.running(family)
    last_second, last_number, _ = tally.last
    number = min(max(0, int(1000 * (now - line.played_at))), 999_999)
    if last_second == line.played_at:
        number = min(max(number, last_number + 1), 2**31 - 1)
    game = replace(Game(**asdict(line)), number=number, cup=cup.id if cup else None)
    effects.pages.append(Page(game, record, source))
    tally.is_stale |= games.order_of_play(game) < tally.last
    Counter(family, tally, now).count(game)


class Counter:
    """Adds games to a tally. They must come in order of play."""

    def __init__(self, family: Family, tally: Tally, now: float = math.inf) -> None:
        """`now` says which deals of the day are still of interest."""
        self.tally = tally
        self.players = Players(family)
        self._book, self._now = family.book, now
        self._cups = {cup.id: cup for cup in family.cups}
        self._teams = {
            (name, tuple(team.members), key_of(team.options)): team
            for name, of_game in tally.by_game.items()
            for team in of_game.teams
        }

    def count(self, game: Game) -> Line:
        """Returns it as it is shown, with a `cup` only if it counts there."""
        line, tally = games.shown(game, self.players), self.tally
        cup, line.cup = self._cups.get(-1 if line.cup is None else line.cup), None
        tally.last = games.order_of_play(game)
        tally.taken_out += line.taken_out
        tally.games += not line.taken_out
        members = {player.member: player for player in line.players if player.member is not None}
        if line.daily:  # which no result may give away
            days.count(tally, self._book, line, members, self._now)
        if line.taken_out or line.daily:
            return line
        journeys.count(tally, line, members)
        if line.same_deal:  # whose cards everybody knew
            return line
        if line.game not in SPECS:
            tally.absent = sorted({*tally.absent, line.game})
        elif not line.mission:  # whose tasks compare with no other game's
            self._note_results(line, members)
        if cup and cups.count(tally, cup, members, line):
            line.cup = cup.id
        return line

    def _note_results(self, line: Line, members: dict[int, Placing]) -> None:
        of_game = self.tally.by_game.setdefault(line.game, GameTally())
        rules = games.rules_of(line)
        for id_ in members:
            standing = of_game.standings.setdefault(id_, Standing())
            _count_for(standing, id_, members, line)
            _note_best(standing, Best(rules, members[id_].score), line.game)
        if members and line.level is not None and line.players[0].won:
            self._note_team(line.game, sorted(members), line.level, rules)

    def _note_team(self, game: str, members: list[int], level: int, rules: Options) -> None:
        others = {name: it for name, it in rules.items() if name != spec_of(game).difficulty}
        key = game, tuple(members), key_of(others)
        if key not in self._teams:
            self._teams[key] = Team(members, level, others)
            self.tally.by_game[game].teams.append(self._teams[key])
        self._teams[key].hardest = max(self._teams[key].hardest, level)


def key_of(rules: Options) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(rules.items()))


def _note_best(standing: Standing, played: Best, game: str) -> None:
    key = key_of(played.options)
    before = standing.bests.pop(key, played)
    score = spec_of(game).scoring.best([before.score, played.score])
    standing.bests[key] = Best(played.options, score)


def _count_for(standing: Standing, id_: int, members: dict[int, Placing], line: Line) -> None:
    player, scoring = members[id_], spec_of(line.game).scoring
    standing.games += 1
    standing.wins += player.won
    standing.recent = [*standing.recent, player.score][-_RECENT:]
    scores = [player.score] if standing.best is None else [player.score, standing.best]
    standing.best = scoring.best(scores)
    ladder.count(standing, player, line)
    if place := games.place_of(player, line):
        standing.places += [0] * (len(line.players) - len(standing.places))
        standing.places[place - 1] += 1
    for other, them in members.items():
        if scoring.lead(player.score, them.score) > 0:
            standing.beats[other] = standing.beats.get(other, 0) + 1
