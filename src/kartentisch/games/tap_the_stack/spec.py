"""Tap the Stack, as the rest of Kartentisch sees it."""

from kartentisch.core.spec import Option, Spec
from kartentisch.core.tempo import Tempo
from kartentisch.games.tap_the_stack.cards import DECK, HAND, points
from kartentisch.games.tap_the_stack.knowledge import (
    imagine,
    own_screen,
    public_screen,
    setup,
    view_of,
)
from kartentisch.games.tap_the_stack.lesson import LESSON
from kartentisch.games.tap_the_stack.moves import NOTATION, wording
from kartentisch.games.tap_the_stack.puzzles import PUZZLER
from kartentisch.games.tap_the_stack.refusals import refusal
from kartentisch.games.tap_the_stack.rules import SCORING
from kartentisch.games.tap_the_stack.stickers import STICKERS
from kartentisch.games.tap_the_stack.view import TapTheStackView

SPEC = Spec(
    name="tap-the-stack",
    title="Tap the Stack",
    players=range(2, 7),
    options=(
        Option("limit", 150, span=(1, 1000), offered=(1, 75, 150, 300)),
        Option("sets", "turn", choices=("turn", "stack")),
        Option("table_last", False, house_rule=True),
        Option("give_ends_turn", False, house_rule=True),
        Option("must_play", False, house_rule=True),
        Option("hand", HAND, span=(3, HAND), offered=tuple(range(3, HAND + 1)), house_rule=True),
    ),
    with_children={"limit": 1},
    rule_sets={"palace": {"sets": "stack", "table_last": True, "must_play": True, "hand": 5}},
    scoring=SCORING,
    score_range=(0, 1000 + sum(map(points, DECK))),
    notation=NOTATION,
    lesson=LESSON,
    puzzler=PUZZLER,
    daily=(3, {"limit": 1}),
    stickers=STICKERS,
    view_type=TapTheStackView,
    setup=setup,
    view=view_of,
    public_screen=public_screen,
    own_screen=own_screen,
    imagine=imagine,
    refusal=refusal,
    wording=wording,
    narrated=("flip", "clear", "pickup"),
    tempo=Tempo(
        rest=0.5,
        move=0.55,
        verbs={"flip": 0.9, "tapin": 0.2, "cancel": 1.2, "done": 0, "pickup": 0},
        events={"clear": 1.3, "pickup": 0.7},
    ),
)
