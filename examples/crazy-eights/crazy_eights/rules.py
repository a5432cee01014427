"""How Crazy Eights is played. An eight always fits, and its player names the suit to follow."""

from itertools import product
from typing import Final

from kartentisch.tabletop import DECK, RANKS, SUITS, IllegalMove, Tabletop, rank_of, suit_of

MOST_DRAWS: Final = 5

PLAYS: Final = {f"play {card}": card for card in DECK}
NAMINGS: Final = {f"name {suit}": suit for suit in SUITS}
EIGHTS: Final = {card for card in DECK if rank_of(card) == "8"}
WORTH: Final = {
    "face": {card: int(rank_of(card)) for card in DECK if rank_of(card).isdigit()},
    # OpenSpiel's rules say face value too, but its code adds 2 to the card's index.
    "openspiel": {
        rank + suit[0]: index + 2 for index, (rank, suit) in enumerate(product(RANKS[:9], SUITS))
    },
}


def fitting(rank: str, suit: str) -> dict[str, str]:
    """The cards that may follow, each with the move that plays it."""
    return {
        it: move for move, it in PLAYS.items() if rank_of(it) in (rank, "8") or suit_of(it) == suit
    }


FITTING: Final = {top: {suit: fitting(rank_of(top), suit) for suit in SUITS} for top in DECK}
SUIT_AFTER: Final = {card: "" if card in EIGHTS else suit_of(card) for card in DECK}


def deal(table: Tabletop) -> None:
    for seat in range(table.players):
        table.draw("stock", "hand", 7 if table.players == 2 else 5, seat)
    while table.cards("stock")[-1] in EIGHTS:  # the pile never begins with one
        table.shuffle("stock")
    table.draw("stock", "pile")
    table.facts["suit"] = suit_of(table.cards("pile")[-1])


def legal_moves(table: Tabletop) -> list[str]:
    facts = table.facts
    if not facts["suit"]:
        return list(NAMINGS)
    fits = FITTING[table.cards("pile")[-1]][facts["suit"]]
    moves = [fits[card] for card in table.cards("hand") if card in fits]
    moves.append("draw" if facts["draws"] < MOST_DRAWS and table.cards("stock") else "pass")
    return moves


def play(table: Tabletop, move: str) -> None:
    facts = table.facts
    if move == "draw":
        table.draw("stock", "hand")
        facts["draws"] += 1
    elif move == "pass":
        facts["draws"] = 0
        facts["passes"] = 0 if table.cards("stock") else facts["passes"] + 1
        if facts["passes"] > table.players:
            table.finish(penalties(table), "blocked")
        table.end_turn()
    elif move in NAMINGS:
        facts["suit"] = NAMINGS[move]
        table.end_turn()
    else:
        lay(table, PLAYS[move])


def lay(table: Tabletop, card: str) -> None:
    table.move(card, "hand", "pile")
    facts = table.facts
    facts["draws"] = facts["passes"] = 0
    facts["suit"] = SUIT_AFTER[card]
    if not table.cards("hand"):
        table.finish(penalties(table), "out")
    elif card not in EIGHTS:
        table.end_turn()


def penalties(table: Tabletop) -> list[int]:
    """What is left in each hand: 50 for an eight, and 10 for a picture or an ace."""
    worth = WORTH[str(table.options["count"])]
    hands = [table.cards("hand", seat) for seat in range(table.players)]
    return [sum([50 if it in EIGHTS else worth.get(it, 10) for it in hand]) for hand in hands]


def refusal(table: Tabletop, move: str) -> IllegalMove | None:
    if not table.facts["suit"]:
        return IllegalMove("name a suit first", "name_first")
    if PLAYS.get(move) in table.cards("hand"):
        return IllegalMove("that card has neither the suit nor the rank", "no_match")
    return None
