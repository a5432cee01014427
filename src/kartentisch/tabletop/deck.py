"""The standard deck. A card is its rank and the first letter of its suit: `10h`, `qs`."""

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a")
DECK = tuple(rank + suit[0] for suit in SUITS for rank in RANKS)

_SUITS = {suit[0]: suit for suit in SUITS}


def rank_of(card: str) -> str:
    return card[:-1]


def suit_of(card: str) -> str:
    return _SUITS[card[-1]]
