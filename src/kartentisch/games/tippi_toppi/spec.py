"""Tippi Toppi, as the rest of Kartentisch sees it."""

from kartentisch.core.scoring import TOGETHER
from kartentisch.core.spec import Option, Spec
from kartentisch.core.tempo import Tempo
from kartentisch.games.tippi_toppi.cards import HAND
from kartentisch.games.tippi_toppi.journey import MISSIONS
from kartentisch.games.tippi_toppi.knowledge import (
    imagine,
    own_screen,
    public_screen,
    setup,
    view_of,
)
from kartentisch.games.tippi_toppi.lesson import LESSON
from kartentisch.games.tippi_toppi.moves import NOTATION, TIMEUP, wording
from kartentisch.games.tippi_toppi.puzzles import PUZZLER
from kartentisch.games.tippi_toppi.refusals import refusal
from kartentisch.games.tippi_toppi.stickers import STICKERS
from kartentisch.games.tippi_toppi.variant import conflict, is_eased
from kartentisch.games.tippi_toppi.view import TippiToppiView

SPEC = Spec(
    name="tippi-toppi",
    title="Tippi Toppi",
    players=range(1, 5),
    options=(
        Option("tasks", 12, span=(4, 50), offered=(6, 12, 14, 16, 18, 20)),
        Option("talk", "limited", choices=("silent", "limited", "free")),
        Option("open_hands", False),
        Option("speed", False),
        Option("simple_tasks", False),
        Option("task_set", "all", choices=("all", "colours", "sums"), house_rule=True),
        Option("positions", "exactly", choices=("exactly", "at_least"), house_rule=True),
        Option("hand", HAND, span=(3, 6), offered=(3, 4, 5, 6), house_rule=True),
        Option("stuck", "lose", choices=("lose", "skip"), house_rule=True, replaced_by="speed"),
    ),
    conflict=conflict,
    with_children={"tasks": 6, "open_hands": True, "simple_tasks": True},
    rule_sets={
        "gentle": {"positions": "at_least", "hand": 5, "stuck": "skip"},
        "speed": {"speed": True},
    },
    is_eased=is_eased,
    scoring=TOGETHER,
    score_range=(0, 50),
    one_move_a_turn=True,
    difficulty="tasks",
    clock=lambda options: 5 * 60 if options["speed"] else None,  # P10
    time_up=TIMEUP,
    notation=NOTATION,
    lesson=LESSON,
    puzzler=PUZZLER,
    missions=MISSIONS,
    daily=(2, {"tasks": 14, "simple_tasks": True, "talk": "silent"}),
    stickers=STICKERS,
    view_type=TippiToppiView,
    setup=setup,
    tempo=Tempo(rest=0.7, move=0.5, events={"done": 1.1, "skip": 1.2}),
    view=view_of,
    public_screen=public_screen,
    own_screen=own_screen,
    imagine=imagine,
    refusal=refusal,
    wording=wording,
    narrated=("task", "done", "skip"),
)
