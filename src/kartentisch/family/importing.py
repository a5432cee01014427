"""A family's file apart from its games, which are too many to hold at once."""

from typing import Any

from msgspec.structs import replace

from kartentisch.family import absent, cups, people, released, rule_sets, skills
from kartentisch.family.checking import check_name, decoded
from kartentisch.family.players import latest_identities
from kartentisch.family.state import Family, lasting_id, narrowed
from kartentisch.games.registry import OWN_GAMES
from kartentisch.limits import Limits
from kartentisch.protocol import facts
from kartentisch.protocol.commands import Options, Word
from kartentisch.protocol.facts import CupFact, Game, Identified, Replaced, SavedMember
from kartentisch.protocol.family import Cup, Id, RuleSet
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table import lobby
from kartentisch.table.names import checked_among_others, shown_name

GAMES = "games"
_MOST_PLAYERS = 5_000
_MOST_MEMBER_ID = 2**30  # which leaves room for those to come


class _SavedCup(CupFact):
    played: int = 0
    """In version 1."""


_FIELDS: dict[str, Any] = {
    "name": str,
    "book": Id | None,
    "options": dict[Word, Options],
}
_ITEMS: dict[str, Any] = {
    "members": SavedMember,
    "cups": _SavedCup,
    "identities": Identified,
    "removed": Id,
    "rule_sets": RuleSet,
}
LISTS = {GAMES, *_ITEMS}
"""The fields that are read item by item."""


class Head:
    """Gathers the fields, in whatever order they come."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.version = 0
        self.is_ours = False
        self.fields: dict[str, Any] = {}
        self.items: dict[str, list[Any]] = {name: [] for name in _ITEMS}

    def add(self, name: str, text: str) -> None:
        if name == "format":
            self.is_ours = decoded(text, object, name) == facts.FORMAT
            require(self.is_ours, "not_a_family")
        elif name == "version":
            version = decoded(text, object, name)
            self.version = version if type(version) is int else 0
            require(self.version <= facts.VERSION or not self.is_ours, "family_too_new")
        elif name in _FIELDS:
            self.fields[name] = decoded(text, _FIELDS[name], name)
        elif name in _ITEMS:
            self._add_item(name, text)

    def _add_item(self, name: str, text: str) -> None:
        items, limits = self.items[name], self.limits
        if name == "members":
            most = limits.members_per_family
            require(len(items) < most, "family_full", most=most)
        elif name == "cups":
            most = limits.cups_per_family
            require(len(items) < most, "too_many_cups", most=most)
        elif name == "rule_sets":
            most = limits.rule_sets_per_family
            require(len(items) < most, "too_many_rule_sets", most=most)
        check_players(len(items) + 1)
        item = decoded(text, _ITEMS[name], where := f"{name}[{len(items)}]")
        if isinstance(item, SavedMember | CupFact | RuleSet):
            item.name = check_name(item.name, where)
        items.append(item)


def check_players(count: int) -> None:
    require(count <= _MOST_PLAYERS, "bad_family", why="players", most=_MOST_PLAYERS)


class FamilyFile:
    """`family` has no device. A version 1 file gets its lasting ids from `origin`."""

    def __init__(self, head: Head, present: set[str], origin: str) -> None:
        require(head.is_ours, "not_a_family")
        require(head.version <= facts.VERSION, "family_too_new")
        require(head.version > 0, "bad_family", why="field", where="$.version")
        for name in sorted({"name", "members", "options", "cups", GAMES} - present):
            raise Refusal("bad_family", why="field", where=f"$.{name}")
        name = checked_among_others(head.fields["name"])
        self._version, self._limits = head.version, head.limits
        self.family = family = Family(name, head.fields.get("book") or lasting_id(name, origin))
        for at, member in enumerate(head.items["members"]):
            self._add_member(member, f"$.members[{at}]")
        family.next_id = 1 + max(family.members, default=0)
        has_grown_up = any(member.grown_up for member in family.members.values())
        require(has_grown_up, "bad_family", why="no_grown_up")
        for game, options in head.fields["options"].items():
            if game in OWN_GAMES:
                options = lobby.chosen(game, options).options
            else:
                absent.check(game, options)
            family.options[game] = options
        for saved in head.items["rule_sets"]:
            if saved.game in OWN_GAMES:
                saved.options = rule_sets.checked(saved.game, saved.options)
            else:
                absent.check(saved.game, saved.options)
            rule_sets.add_beside(family, saved, head.limits)
        self._cups = {cup.id: self._cup(cup, at) for at, cup in enumerate(head.items["cups"])}
        cups.bring(family, self._cups.values(), head.limits)
        family.identities = latest_identities(head.items["identities"])
        family.removed = list(dict.fromkeys(head.items["removed"]))

    def as_fact(self, game: Game, index: int) -> Game:
        """One of its games, once checked, with nothing that holds only in this file."""
        replaced = {one.seat for one in game.amendments if isinstance(one, Replaced)}
        for seat, placing in enumerate(game.players):
            if placing.member is not None:
                member = self.family.members.get(placing.member)
                if not member:
                    raise Refusal("bad_family", why="member", number=index + 1)
                if not placing.player and seat not in replaced:
                    placing.player = member.player
                placing.member = None
        cup = None if game.cup is None else self._cups.get(game.cup)
        game.cup = cup.id if cup else None
        return replace(game, number=index) if self._version == 1 else game

    def _add_member(self, saved: SavedMember, where: str) -> None:
        family = self.family
        player = saved.player or lasting_id(family.book, saved.id, saved.name)
        is_own = saved.id not in family.members and 0 < saved.id < _MOST_MEMBER_ID
        is_own &= all(other.player != player for other in family.members.values())
        require(
            is_own and not (saved.child and saved.grown_up), "bad_family", why="field", where=where
        )
        family.next_id = saved.id
        try:
            face = people.free_face(family, saved.animal)
            member = people.new_member(family, saved.name, face, player, self._limits)
        except Refusal as refusal:
            why = "twice" if refusal.key == "name_taken" else "name"
            raise Refusal("bad_family", why=why, name=shown_name(saved.name), where=where) from None
        for name in ("grown_up", "child", "aid", "hints", "aloud"):
            setattr(member, name, getattr(saved, name))
        skills.bring(family, member.id, saved.skills)

    def _cup(self, cup: _SavedCup, position: int) -> CupFact:
        if cup.book:
            return narrowed(cup, CupFact)
        old = Cup(cup.id, cup.name, cup.games, cup.played)
        return released.cup_fact(old, self.family.name, self.family.book, position)
