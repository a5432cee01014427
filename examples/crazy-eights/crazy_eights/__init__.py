"""Crazy Eights for Kartentisch, by the default rules of OpenSpiel's `crazy_eights`."""

from crazy_eights import rules
from crazy_eights.bot import choose
from crazy_eights.words import WORDS
from kartentisch.tabletop import SUITS, Option, Place, Rules

RULES = Rules(
    name="crazy-eights",
    players=range(2, 6),
    places={
        "stock": Place("nobody"),
        "pile": Place("all"),
        "hand": Place("owner", each_seat=True),
    },
    facts={"suit": ("", *SUITS), "draws": range(rules.MOST_DRAWS + 1), "passes": range(7)},
    moves=[*rules.PLAYS, "draw", "pass", *rules.NAMINGS],
    options=[Option("count", "face", choices=("face", "openspiel"), house_rule=True)],
    deal=rules.deal,
    legal_moves=rules.legal_moves,
    play=rules.play,
    refusal=rules.refusal,
    words=WORDS,
    bot=choose,
)
