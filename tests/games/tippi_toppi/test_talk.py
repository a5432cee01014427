"""What the bots say, and what they make of what they hear."""

from collections import Counter

import pytest

import kartentisch as kt
from benchmarks.signals import is_true
from kartentisch.analysis.hints import hint as hint_for
from kartentisch.core.rng import Rng
from kartentisch.games.registry import levels_of
from kartentisch.games.tippi_toppi.bot.outlook import meets
from kartentisch.games.tippi_toppi.cards import KINDS
from kartentisch.games.tippi_toppi.moves import NOTATION
from kartentisch.games.tippi_toppi.tasks import TASKS
from tests.bots.helpers import choice
from tests.games.helpers import play
from tests.games.tippi_toppi import positions as tippi

THIRD_PURPLE = "purple6 purple2 pink3 green6"
"""Piles on which one more purple card makes three."""


def said(game, seat):
    return list(map(str, kt.bot("medium").signals(game.view(seat))))


def told(game, *signals):
    for signal in signals:
        game.play(f"say {signal}", 1)
    return game


def excuse(game, move):
    found = levels_of(game.name).excuse(game, game.to_move[0], NOTATION.parse(move))
    return found and found.key


@pytest.mark.parametrize(("players", "talk"), [(2, "limited"), (4, "free")])
def test_signals_are_true_sparing_and_of_every_kind(players, talk):
    bot, plays, kinds = kt.bot("medium", seed=1), 0, Counter()
    for seed in range(2):
        game = kt.new_game("tippi-toppi", players, seed=seed, talk=talk, tasks=20)
        while not game.is_over:
            seat = (game.to_move[0] + 1) % players
            assert not any(said(game, other) for other in range(players) if other != seat)
            signals = bot.signals(game.view(seat))
            for signal in signals:
                assert is_true(game, seat, signal)
                game.play(signal, seat)
            assert len(signals) <= 2
            kinds.update(signal.says for signal in signals)
            game.play(bot.choose(game.view(game.to_move[0])))
            plays += 1
    assert set(kinds) == {"can", "go", "want", "leave", *["have"] * (talk == "free")}
    assert plays / 3 < kinds.total() < plays


def test_the_check_of_truth_knows_a_lie():
    game = tippi.dealt(tippi.A, tippi.STUCK)
    for lie in ("can all_even", "go all_above_4", "want 3", "leave 1", "have green"):
        assert not is_true(game, 1, NOTATION.parse(f"say {lie}"))


def test_a_plan_is_a_task_and_a_pile_and_is_said_once():
    game = tippi.dealt(tippi.A, "purple3 orange1 orange1 orange7", piles=THIRD_PURPLE)
    plan = said(game, 1)
    assert plan == ["say can three_purple", "say want 3"]
    for signal in plan:
        game.play(signal, 1)
    assert said(game, 1) == []


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_partner_keeps_a_task_ready_for_whoever_can_do_it(level):
    hands = "green2 green3 orange4 pink2", "purple3 orange1 orange1 orange7"
    game = tippi.dealt(*hands, piles=THIRD_PURPLE)
    told(game, "can three_purple", "want 3")
    assert "three_purple" in play(game, f"{choice(level, game)}, play purple3 3").view(0).done


@pytest.mark.parametrize("open_hands", [False, True])
def test_a_wish_for_a_task_leads_toward_it(open_hands):
    """Over many deals, since a wish only tips the balance."""
    changed = Counter()
    for seed in range(40):
        game = kt.new_game("tippi-toppi", 2, seed=seed, open_hands=open_hands)
        for task in game.view(0).tasks if not game.is_over else ():
            wished = game.copy()
            wished.play(f"say go {task}", 1)
            rows = [
                play(it.copy(), choice("medium", it)).unchecked.state.row for it in (game, wished)
            ]
            goal = next(it for it in TASKS if it.name == task)
            usual, now = (
                goal.met(row) * 99 + sum(meets(goal, c, row) for c in KINDS) for row in rows
            )
            changed[(now > usual) - (now < usual)] += 1
    assert changed[1] > 3 * changed[-1]
    assert changed[1] > 2


def test_what_a_bot_says_does_not_depend_on_hidden_cards():
    game = tippi.dealt(tippi.A, "purple3 orange1 orange1 orange7", piles=THIRD_PURPLE)
    for seed in range(3):
        assert said(kt.imagine(game.view(1), seed=seed), 1) == said(game, 1) != []


@pytest.mark.parametrize("options", [{"talk": "silent"}, {"open_hands": True}])
def test_nothing_is_said_in_silence_or_of_open_hands(options):
    hands = tippi.A, "purple3 orange1 orange1 orange7"
    assert said(tippi.dealt(*hands, piles=THIRD_PURPLE, **options), 1) == []


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_leaves_a_pile_alone_when_asked(level):
    game = tippi.dealt()
    pile = choice(level, game)[-1]
    game.play(f"say leave {pile}", 1)
    assert pile not in {choice(level, game, seed=seed)[-1] for seed in range(4)}
    for other in "1234":
        game.play(f"say leave {other}", 1)
    game.play(choice(level, game))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_that_overrides_a_request_has_a_reason(level):
    game = told(tippi.dealt(open_tasks="sum_green_7 total_15 all_even all_odd"), "leave 1")
    assert excuse(game, "play green1 1") == "excuse.meets"
    game = told(tippi.dealt("pink1 pink1 pink7 pink7", tippi.B), "want 3")
    assert excuse(game, choice(level, game)) == "excuse.no_choice"
    game = told(tippi.dealt(), "want 3")
    assert excuse(game, choice(level, game)) is None
    assert excuse(game, "play pink5 3") == "excuse.too_late"


def test_no_request_makes_a_bot_strand_an_open_hand():
    hands = "green1 pink1 pink7 pink7", "purple2 purple2 purple4 purple4"
    game = told(tippi.dealt(*hands, open_hands=True), "leave 3", "leave 4")
    move = choice("medium", game)
    assert excuse(game, move) == "excuse.strands"
    assert not play(game, move).is_over


def imagined_hands_that_meet_a_task(game):
    rollouts = levels_of(game.name).rollouts(game.view(0), Rng(bytes(16)))
    worlds = [rollouts.likely_world() for _ in range(100)]
    return sum(
        any(meets(TASKS[at], card, world.row) for at in world.open_tasks for card in world.hands[1])
        for world in worlds
    )


def test_hard_reads_silence_only_from_those_who_speak():
    def after(*signals):
        game = tippi.dealt(open_tasks="total_15 all_odd all_above_4 three_purple")
        for signal in signals:
            game.play(signal, 1)
        return play(game, "play green7 1, play orange1 2")

    quiet, talkative = after(), after("say can total_15")
    assert (talkative.view(0).signals, talkative.view(0).cans) == ((), (0, 1))
    assert 20 < imagined_hands_that_meet_a_task(quiet) < 90
    assert imagined_hands_that_meet_a_task(talkative) == 0
    talkative.play("say can total_15", 1)
    assert imagined_hands_that_meet_a_task(talkative) == 100


def spoilt_plan(*signals):
    hands = "green2 green3 orange4 pink2", "purple3 orange1 orange1 orange7"
    game, bot = tippi.dealt(*hands, piles=THIRD_PURPLE), kt.bot("yardstick", seed=1)
    for signal in signals:
        game.play(signal, 1)
    game.play("play pink2 2")
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move[0])))
    return game.record() | {"bots": [True, False]}


def test_a_review_names_the_signal_that_would_have_helped():
    unsaid = kt.review(spoilt_plan(), think=0).unsaid
    assert (unsaid.index, unsaid.seat, unsaid.signal) == (0, 1, "say can three_purple")
    assert unsaid.why.values == {"seat": 1, "other": 0, "place": 2, "task": "three_purple"}
    assert unsaid.screen["hands"][0] == [None] * 4
    later = kt.review(spoilt_plan("say can three_purple"), think=0).unsaid
    assert later is None or later.index > 1


def test_out_of_turn_a_hint_is_a_signal():
    game = tippi.dealt(tippi.A, "purple3 orange1 orange1 orange7", piles=THIRD_PURPLE)
    hint = hint_for(game.view(1))
    assert (hint.move, hint.reason) == ("say can three_purple", "say.can")
