"""One language is enough. Kartentisch names the standard cards and their suits itself."""

WORDS = {
    "en": {
        "title": "Crazy Eights",
        "tagline": "Match the suit or the rank, and be the first with no cards.",
        "rules.play.title": "Match the pile",
        "rules.play": "Play a card of the same suit or rank. An eight always fits, and you "
        "name the suit to follow.",
        "rules.draw.title": "Or draw",
        "rules.draw": "You may draw up to five cards first. After five, or when the stock is "
        "gone, you may pass.",
        "rules.end.title": "Get rid of them all",
        "rules.end": "It ends when a hand is empty, or all keep passing. An eight left in your "
        "hand counts 50, a picture or an ace 10, and the rest their number. The fewest points win.",
        "fact.suit": "Suit: {value:suit}",
        "move.play": "{name} plays the {card}.",
        "move.draw": "{name} draws a card.",
        "move.pass": "{name} passes.",
        "move.name": "{name} asks for {choice:suit}.",
        "button.play": "Play",
        "button.draw": "Draw",
        "button.pass": "Pass",
        "button.name": "{choice:suit}",
        "end.out": "A hand is empty.",
        "end.blocked": "Nobody plays any more.",
        "refused.name_first": "Name a suit first.",
        "refused.no_match": "That card has neither the suit nor the rank.",
        "option.count": "Numbers count",
        "option.count.face": "Their face value",
        "option.count.openspiel": "As in OpenSpiel",
    },
    "de": {
        "title": "Verrückte Achten",
        "tagline": "Leg Farbe auf Farbe oder Wert auf Wert, und werde alle Karten los.",
        "rules.play.title": "Leg passend ab",
        "rules.play": "Leg eine Karte mit derselben Farbe oder demselben Wert. Eine Acht passt "
        "immer, und du wünschst dir eine Farbe.",
        "rules.draw.title": "Oder zieh",
        "rules.draw": "Du darfst vorher bis zu fünf Karten ziehen. Nach fünf, oder wenn der "
        "Stapel leer ist, darfst du passen.",
        "rules.end.title": "Werde alle los",
        "rules.end": "Schluss ist, wenn eine Hand leer ist oder alle nur noch passen. Eine Acht "
        "auf der Hand zählt 50, ein Bild oder Ass 10, der Rest seine Zahl. Wenig Punkte gewinnen.",
        "place.stock": "Stapel",
        "place.pile": "Ablage",
        "fact.suit": "Farbe: {value:suit}",
        "move.play": "{name} legt {card}.",
        "move.draw": "{name} zieht eine Karte.",
        "move.pass": "{name} passt.",
        "move.name": "{name} wünscht sich {choice:suit}.",
        "button.play": "Ablegen",
        "button.draw": "Ziehen",
        "button.pass": "Passen",
        "button.name": "{choice:suit}",
        "end.out": "Eine Hand ist leer.",
        "end.blocked": "Niemand legt mehr ab.",
        "refused.name_first": "Wünsch dir zuerst eine Farbe.",
        "refused.no_match": "Die Karte hat weder die Farbe noch den Wert.",
        "option.count": "Zahlen zählen",
        "option.count.face": "Ihren Wert",
        "option.count.openspiel": "Wie in OpenSpiel",
    },
}
