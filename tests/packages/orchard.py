"""For what Crazy Eights does not use: take a card from the row, bury one, or bank them all."""

from kartentisch.tabletop import Place, Rules

DECK = ["apple", "pear", "plum", "fig"] * 3
BOARD = """export default function draw(element, {screen, moves, play}) {
  element.textContent = `round ${screen.round}`;
  element.className = "own-middle";
  element.onclick = () => moves.includes("bank") && play("bank");
}"""


def deal(table):
    table.draw("bag", "row", 4)


def legal_moves(table):
    takes = [f"take {card}" for card in dict.fromkeys(table.cards("row"))]
    buries = [f"bury {card}" for card in dict.fromkeys(table.cards("basket"))]
    return (*takes, *buries, *["bank"] * bool(buries))


def play(table, move):
    if move == "bank":
        table.draw("basket", "cellar", len(DECK))
        table.announce("banked")
    elif move.startswith("bury"):
        table.move(move.split()[1], "basket", "cellar")
    else:
        table.move(move.split()[1], "row", "basket")
    if table.cards("row"):
        return table.end_turn()
    seats = range(table.players)
    points = [sum(len(card) for card in table.cards("basket", seat)) for seat in seats]
    return table.finish(points) if table.round == 2 else table.end_round(points)


RULES = Rules(
    name="orchard",
    players=range(1, 4),
    deck=DECK,
    places={
        "bag": Place("nobody"),
        "row": Place("all", spread=True),
        "basket": Place("owner", each_seat=True, spread=True),
        "cellar": Place("nobody", each_seat=True),
    },
    moves=[*(f"{verb} {card}" for verb in ("take", "bury") for card in DECK[:4]), "bank"],
    face_down=["bury"],
    deal=deal,
    legal_moves=legal_moves,
    play=play,
    highest_wins=True,
    words={"de": {"title": "Obst & <b>Co</b>", "event.banked": "{name} lagert ein."}},
    pictures={"fig": '<rect width="100" height="140" fill="purple"/>'},
    board=BOARD,
)
