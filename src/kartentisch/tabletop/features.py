"""What a seat knows of a game from another package, as numbers for a learner."""

from collections import Counter

from kartentisch.core.features import FeatureWriter
from kartentisch.tabletop.state import Box, Tabletop

_HIGH_SCORE = 500


def write_features(state: Tabletop, seat: int, zeros: object) -> int:
    """Counts are shares of the deck, or of a card's copies. A range is a share of its span."""
    out, rules = FeatureWriter(zeros), state.box.rules
    for step in range(state.players):
        out.seat, owner = step, (seat + step) % state.players
        for name in (name for name, place in rules.places.items() if place.each_seat):
            _write_place(out, state, name, owner, is_own=step == 0)
        out.flag("to_move", owner == state.turn and not state.over)
        out.share("score", max(state.scores[owner], 0), _HIGH_SCORE)
        out.share("minus_score", max(-state.scores[owner], 0), _HIGH_SCORE)
    out.seat = -1
    for name in (name for name, place in rules.places.items() if not place.each_seat):
        _write_place(out, state, name, 0, is_own=False)
    for name, values in rules.facts.items():
        value = state.facts[name]
        at = values.index(value) if value in values else -1
        if isinstance(values, range):
            out.share(name, max(at, 0), min(max(len(values) - 1, 1), 0xFFFF))
        else:
            out.one_hot(name, tuple(map(str, values)), at)
    return out.written


def _write_place(out: FeatureWriter, state: Tabletop, name: str, owner: int, is_own: bool) -> None:
    rules, cards = state.box.rules, state.cards(name, owner)
    place = rules.places[name]
    out.share(f"{name}.size", len(cards), len(rules.deck))
    if place.seen_by == "all" or (place.seen_by == "owner" and is_own):
        there = Counter(cards)
        for card, copies in Counter(rules.deck).items():
            out.share(f"{name}={card}", there[card], copies)
        if not place.is_spread:
            out.one_hot(f"{name}.top", state.names, state.box.numbers[cards[-1]] if cards else -1)


def most_features(box: Box) -> int:
    rules = box.rules
    facts = sum(1 if isinstance(it, range) else len(it) for it in rules.facts.values())
    return rules.players[-1] * (3 + len(rules.places) * (1 + 2 * len(box.names))) + facts
