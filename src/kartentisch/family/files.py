"""A family as a file, and its book as a spreadsheet."""

import csv
import io
import json
from datetime import datetime

import msgspec

from kartentisch.family import book, people
from kartentisch.family.state import Family, Page
from kartentisch.games.registry import SPECS
from kartentisch.locales import catalogue
from kartentisch.protocol.family import Line, SavedFamily, SavedLine
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table import lobby
from kartentisch.table.limits import Limits
from kartentisch.table.names import checked_name

_COLUMNS = ("date", "game", "name", "place", "points", "won", "level", "cup", "number")
_TRUTH_VALUES = ("true", "false", "wahr", "falsch")


def to_json(family: Family, pages: list[Page]) -> bytes:
    games = [
        SavedLine(**msgspec.structs.asdict(line), record=json.loads(record or "null"))
        for line, record, _ in pages
    ]
    about = family.name, list(family.members.values()), family.options, family.cups
    return msgspec.json.encode(SavedFamily("kartentisch-family", 1, *about, games))


def from_json(data: bytes, limits: Limits) -> tuple[Family, list[Page]]:
    """A family with no device yet."""
    try:
        plain = json.loads(data)
        require(
            isinstance(plain, dict) and plain.get("format") == "kartentisch-family", "not_a_family"
        )
        require(
            not isinstance(plain.get("version"), int) or plain["version"] <= 1, "family_too_new"
        )
        return _family_of(msgspec.convert(plain, SavedFamily, str_keys=True), limits)
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200].encode(errors="replace").decode()
        raise Refusal("bad_family", cause=cause) from None


def _family_of(saved: SavedFamily, limits: Limits) -> tuple[Family, list[Page]]:
    family = Family(checked_name(saved.name), cups=saved.cups[-book.MOST_CUPS :])
    for member in saved.members:
        if member.id in family.members or not member.id:
            raise ValueError(f"the member's id {member.id} is not a number of their own")
        family.next_id = member.id
        member.name = people.new_member(family, member.name, member.animal, limits).name
        family.members[member.id] = member
    if not any(member.grown_up and not member.child for member in saved.members):
        raise ValueError("it has no grown-up")
    for cup in family.cups:
        cup.name = checked_name(cup.name)
    family.next_id = 1 + max([*family.members, *(cup.id for cup in family.cups)])
    family.options = {game: lobby.chosen(game, it).options for game, it in saved.options.items()}
    pages = [_page_of(line, family) for line in {line.key: line for line in saved.games}.values()]
    pages.sort(key=lambda page: page.line.played_at)
    book.count_again(family, [page.line for page in pages])
    return family, pages


def _page_of(saved: SavedLine, family: Family) -> Page:
    columns = 1 if SPECS[lobby.chosen(saved.game, {}).game].cooperative else len(saved.players)
    if saved.on_paper and any(len(points) != columns for points in saved.rounds):
        raise ValueError(f"a round of the game {saved.key} has too few or too many points")
    for player in saved.players:
        checked_name(player.name.partition(" (")[0] if len(player.name) < 200 else player.name)
        player.name.encode()
        if player.member is not None and player.member not in family.members:
            raise ValueError(f"the game {saved.key} names a member who is not in the file")
    line = Line(**{name: getattr(saved, name) for name in Line.__struct_fields__})
    record = {name: value for name, value in (saved.record or {}).items() if name != "names"}
    return Page(line, msgspec.json.encode(record).decode() if record else None)


def to_csv(family: Family, lines: list[Line], language: str) -> bytes:
    """A row for each player of each game. Without its mark, Excel would not read it as UTF-8."""
    words, text = catalogue(language), io.StringIO()
    rows = csv.writer(text, delimiter=";" if language == "de" else ",")
    rows.writerow(words[f"book.column.{column}"] for column in _COLUMNS)
    cups = {cup.id: _as_text(cup.name) for cup in family.cups}
    for number, line in enumerate(lines, 1):
        spec, date = SPECS[line.game], f"{datetime.fromtimestamp(line.played_at):%Y-%m-%d %H:%M}"
        for player in line.players:
            member = family.members.get(player.member or 0)
            name = _as_text(member.name if member else player.name)
            place = None if spec.cooperative else book.place_of(player, line)
            result = place, player.score, int(player.won), line.level
            rows.writerow([date, spec.title, name, *result, cups.get(line.cup or 0), number])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would take these for a formula, a number, a date or a truth value."""
    is_plain = name[0].isalpha() and not any(map(str.isdigit, name))
    return name if is_plain and name.lower() not in _TRUTH_VALUES else f"'{name}"
