"""How Crazy Eights is played. An eight always fits, and its player names the suit to follow."""

from kartentisch.tabletop import DECK, RANKS, SUITS, IllegalMove, Tabletop, rank_of, suit_of

MOST_DRAWS = 5

PLAYS = {card: f"play {card}" for card in DECK}
NAMINGS = [f"name {suit}" for suit in SUITS]
EIGHTS = {card for card in DECK if rank_of(card) == "8"}
OF_SUIT = {suit: {card for card in DECK if suit_of(card) == suit} for suit in SUITS}
OF_SAME_RANK = {one: {card for card in DECK if rank_of(card) == rank_of(one)} for one in DECK}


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
        return NAMINGS
    suit, rank = OF_SUIT[facts["suit"]], OF_SAME_RANK[table.cards("pile")[-1]]
    moves = [PLAYS[it] for it in table.cards("hand") if it in suit or it in rank or it in EIGHTS]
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
        facts["suit"] = move.removeprefix("name ")
        table.end_turn()
    else:
        lay(table, move.removeprefix("play "))


def lay(table: Tabletop, card: str) -> None:
    table.move(card, "hand", "pile")
    facts = table.facts
    facts["draws"] = facts["passes"] = 0
    facts["suit"] = "" if card in EIGHTS else suit_of(card)
    if not table.cards("hand"):
        table.finish(penalties(table), "out")
    elif card not in EIGHTS:
        table.end_turn()


def penalties(table: Tabletop) -> list[int]:
    """The cards left in a hand count against it."""
    count = str(table.options["count"])
    hands = [table.cards("hand", seat) for seat in range(table.players)]
    return [sum([worth(card, count) for card in hand]) for hand in hands]


def worth(card: str, count: str) -> int:
    rank = rank_of(card)
    if rank == "8" or not rank.isdigit():
        return 50 if rank == "8" else 10
    if count == "face":
        return int(rank)
    # OpenSpiel's rules say face value, but its code adds 2 to the card's index.
    return 4 * RANKS.index(rank) + SUITS.index(suit_of(card)) + 2


def refusal(table: Tabletop, move: str) -> IllegalMove | None:
    if not table.facts["suit"]:
        return IllegalMove("name a suit first", "name_first")
    if move.removeprefix("play ") in table.cards("hand"):
        return IllegalMove("that card has neither the suit nor the rank", "no_match")
    return None
