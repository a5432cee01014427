"""Biberbande, as the rest of Kartentisch sees it."""

from kartentisch.core.spec import Option, Spec
from kartentisch.core.tempo import Tempo
from kartentisch.games.biberbande.knowledge import (
    imagine,
    own_screen,
    public_screen,
    setup,
    view_of,
)
from kartentisch.games.biberbande.lesson import LESSON
from kartentisch.games.biberbande.moves import NOTATION
from kartentisch.games.biberbande.puzzles import PUZZLER
from kartentisch.games.biberbande.refusals import refusal
from kartentisch.games.biberbande.rules import SCORING
from kartentisch.games.biberbande.stickers import STICKERS
from kartentisch.games.biberbande.variant import knockers_points
from kartentisch.games.biberbande.view import BiberbandeView

SPEC = Spec(
    name="biberbande",
    title="Biberbande",
    players=range(2, 7),
    options=(
        Option("rounds", None, span=(1, 20), offered=(1, 2, 3, 4, 5, 6), replaced_by="limit"),
        Option("early_knock", False),
        Option("open_ends", False),
        Option("limit", 0, span=(0, 500), offered=(0, 30, 50, 75, 100), house_rule=True),
        Option("knock_penalty", 0, span=(0, 20), offered=(0, 3, 5, 10, 15, 20), house_rule=True),
        Option("knock_reward", False, house_rule=True),
        Option("safe_knocker", False, house_rule=True),
        Option("keep_specials", False, house_rule=True),
        Option("specials", "many", choices=("many", "few", "none"), house_rule=True),
    ),
    with_children={"rounds": 2, "open_ends": True},
    rule_sets={"daring": {"knock_penalty": 10, "knock_reward": True, "safe_knocker": True}},
    knockers_points=knockers_points,
    scoring=SCORING,
    score_range=(0, 20 * (36 + 20)),
    memory_game=True,
    notation=NOTATION,
    lesson=LESSON,
    puzzler=PUZZLER,
    daily=(3, {"rounds": 2}),
    stickers=STICKERS,
    view_type=BiberbandeView,
    setup=setup,
    view=view_of,
    public_screen=public_screen,
    own_screen=own_screen,
    imagine=imagine,
    refusal=refusal,
    narrated=("discard", "reshuffle", "replace", "turn_up"),
    tempo=Tempo(
        rest=0.3,
        move=0.5,
        verbs={"draw": 0, "peek": 1.0, "swap": 2.1, "twice": 1.0, "knock": 0.7, "pass": 0},
        events={"draw": 0.45, "reshuffle": 0.7},
    ),
)
