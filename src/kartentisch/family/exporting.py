"""A family as a file, and its book as a spreadsheet, piece by piece."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

import msgspec
from msgspec.structs import asdict, replace

from kartentisch.family import games
from kartentisch.family.absent import spec_for
from kartentisch.family.book import Counter
from kartentisch.family.players import Players
from kartentisch.family.state import Family, Page, Tally
from kartentisch.locales import catalogue
from kartentisch.locales.words import Words
from kartentisch.protocol import facts
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.facts import Game, SavedMember

_COLUMNS = ("date", "game", "name", "place", "points", "won", "level", "cup", "number", "rules")
_TRUTH_VALUES = ("true", "false", "wahr", "falsch")


class Json:
    """Writes a `SavedFamily`, with a line for each game."""

    def __init__(self, family: Family) -> None:
        self._family, self._players = family, Players(family)
        self._comma = b""

    def beginning(self) -> bytes:
        family = self._family
        members = [
            SavedMember(
                **asdict(member.info),
                player=self._players.id_of(member),
                skills=family.skills.get(member.id, {}),
            )
            for member in family.members.values()
        ]
        fields = {"format": facts.FORMAT, "version": facts.VERSION, "name": family.name}
        fields |= {"book": family.book, "members": members, "options": family.options}
        fields["rule_sets"] = family.rule_sets
        return encode(fields).removesuffix(b"}") + b',"games":['

    def game(self, page: Page) -> bytes:
        """Its results are the amended ones, so that a reader needs no amendment."""
        game = games.without_removed(page.game, self._players)
        line = games.shown(game, self._players)
        players = [
            replace(first, member=shown.member, score=shown.score, won=shown.won)
            for first, shown in zip(game.players, line.players, strict=True)
        ]
        game = replace(game, players=players, rounds=line.rounds, taken_out=line.taken_out)
        game.knockers = line.knockers
        comma, self._comma = self._comma, b","
        return comma + b"\n" + encode(asdict(game) | {"record": msgspec.Raw(page.record or "null")})

    @staticmethod
    def end(family: Family) -> bytes:
        """Of the family as it is by then, since the last games may be in a new cup."""
        fields = {"cups": family.cups, "identities": family.identities, "removed": family.removed}
        return b"\n]," + encode(fields).removeprefix(b"{") + b"\n"


class Spreadsheet:
    """A row for each player of each game. The games must come in order of play."""

    def __init__(self, family: Family, language: str) -> None:
        self._language = language
        self._counter = Counter(family, Tally())
        self._cups = {cup.id: _as_text(cup.name) for cup in family.cups}

    def beginning(self) -> bytes:
        """Without its mark, Excel would not read it as UTF-8."""
        words = catalogue(self._language)
        return self._rows([[words[f"book.column.{name}"] for name in _COLUMNS]], "utf-8-sig")

    def game(self, game: Game) -> bytes:
        line = self._counter.count(game)
        date = f"{datetime.fromtimestamp(max(line.played_at, 86_400)):%Y-%m-%d %H:%M}"
        cup = None if line.cup is None else self._cups[line.cup]
        rules = Words(line.game, self._language).rules(games.rules_of(line))
        rows, title = [], _as_text(spec_for(line).title)
        for player in [] if line.taken_out else line.players:
            place = None if line.same_deal else games.place_of(player, line)
            result = place, player.score, int(player.won and not line.same_deal), line.level
            about = cup, self._counter.tally.games, rules
            rows.append([date, title, _as_text(player.name), *result, *about])
        return self._rows(rows)

    def _rows(self, rows: Iterable[Iterable[object]], encoding: str = "utf-8") -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=";" if self._language == "de" else ",").writerows(rows)
        return text.getvalue().encode(encoding)


def _as_text(name: str) -> str:
    """A spreadsheet would take these for a formula, a number, a date or a truth value."""
    is_plain = name[0].isalpha() and not any(map(str.isdigit, name))
    return name if is_plain and name.lower() not in _TRUTH_VALUES else f"'{name}"
