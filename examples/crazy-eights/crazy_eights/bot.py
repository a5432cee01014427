"""A sensible player: it follows its longest suit, and saves its eights."""

from collections import Counter

from crazy_eights.rules import EIGHTS
from kartentisch.tabletop import PlainView, suit_of


def choose(view: PlainView) -> str:
    suits = Counter(suit_of(card) for card in view.cards("hand") if card not in EIGHTS)

    def appeal(move: str) -> int:
        verb, _, what = move.partition(" ")
        if verb == "name":
            return suits[what]
        if verb == "play":
            return 0 if what in EIGHTS else suits[suit_of(what)]
        return -1

    return max(map(str, view.legal_moves), key=appeal)
