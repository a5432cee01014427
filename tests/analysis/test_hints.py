import re
from itertools import islice

import pytest

import kartentisch as kt
from benchmarks.coaching import hints
from benchmarks.house_rules import ALONE
from kartentisch.analysis.hints import hint
from kartentisch.cli.narration import Narrator
from kartentisch.games.registry import SPECS, levels_of
from kartentisch.locales import catalogue
from kartentisch.locales.words import Words
from tests.games.biberbande import positions as biberbande
from tests.games.helpers import every_game, play
from tests.games.tap_the_stack import positions as tap
from tests.games.tippi_toppi import positions as tippi

# Positions, and a seed with which they meet every reason.
ENOUGH = {"biberbande": (200, 32), "tap-the-stack": (300, 29), "tippi-toppi": (100, 48)}
every_coached_game = pytest.mark.parametrize("name", ENOUGH)


def reason(game, move):
    return levels_of(game.name).bot.coach.explain(
        game.view(0), SPECS[game.name].notation.parse(move)
    )


@every_game
def test_a_hint_is_a_legal_move(name):
    view = kt.new_game(name, 3, seed=1).view(0)
    assert hint(view, think=0.01, seed=1).move in map(str, view.legal_moves)


@every_coached_game
def test_f36_every_claim_holds_after_the_move(name):
    given, false = hints.check(name, *ENOUGH[name])
    assert not false
    assert given.keys() == hints.CHECKS[name].HINTS.keys()
    worded = {re.split("[.@]", key)[1] for key in catalogue("en", name) if key.startswith("hint.")}
    assert worded - {"say"} == {*given, "searched"}


@pytest.mark.parametrize(
    ("name", "rule"), [(name, rule) for name in ALONE for rule in ALONE[name]], ids=str
)
def test_every_claim_holds_under_each_house_rule(name, rule):
    given, false = hints.check(name, 25, seed=1, every=5, variants=[rule])
    assert given and not false


@every_coached_game
@pytest.mark.parametrize("language", ["en", "de"])
def test_whatever_the_coach_says_has_a_sentence_whose_blanks_are_filled(name, language):
    coach, narrator = levels_of(name).bot.coach, Narrator(Words(name, language), 6)
    for game, seat in islice(hints.positions(name, seed=1), 100):
        view = game.view(seat)
        for move, other in zip(view.legal_moves, reversed(view.legal_moves), strict=True):
            said = {"hint": coach.explain(view, move), "choice": coach.describe(view, move)}
            said["why"] = (move is not other and coach.compare(view, move, other)) or ("points", {})
            for kind, (key, values) in said.items():
                assert "{" not in narrator.say(f"{kind}.{key}", values)


def sentence(game, move, language):
    key, values = reason(game, move)
    return Narrator(Words(game.name, language), game.players).say(f"hint.{key}", values)


def test_f36_an_equal_number_is_not_said_to_be_out_of_reach():
    game = play(biberbande.dealt("1 9 3 8", "5 6 7 8", draws="8"), "draw")
    assert reason(game, "keep 4") == ("replace_equal", {"slot": 4, "number": 8, "old": 8})


def test_f36_a_hint_names_its_cards():
    game = tap.position(A="hand 3 3 9, t1 [1] 3", stack="6")
    assert sentence(game, "play 3 h2 t1", "de").startswith("Leg 3, 3, 3 aus der Hand und vom Tisch")
    game = tippi.dealt(open_tasks="total_15 all_even all_above_4 all_odd")
    assert sentence(game, "play green1 1", "en") == (
        "Play green 1 on pile 1: that completes “All four cards add up to 15”."
    )


def test_a_reason_names_only_cards_that_the_seat_has_seen():
    game = play(biberbande.dealt("1 9 3 8", "5 6 7 8", draws="2"), "draw")
    assert reason(game, "keep 4") == ("replace_higher", {"slot": 4, "number": 2, "old": 8})
    assert reason(game, "keep 2") == ("replace_unknown", {"slot": 2, "number": 2})
    assert reason(game, "keep 1")[0] == "replace"


def test_a_reason_is_true_of_its_move():
    game = tap.position(A="hand 2 3 3 3 3 5 9, t1 [1]", stack="6")
    moves = ["play 3 h4", "play 3 h3", "play 5 h1", "flip t1", "pickup"]
    assert [reason(game, move)[0] for move in moves] == [
        *["clear", "lay_many", "lay_highest", "flip", "pickup"]
    ]
    game = tippi.dealt(open_tasks="sum_green_7 total_15 all_even all_odd")
    assert reason(game, "play green1 1") == (
        "meets",
        {"card": "green1", "place": 1, "task": "sum_green_7", "count": 2},
    )


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_hint_of_any_signal_has_a_sentence(language):
    view = tippi.dealt(talk="free").view(1)
    coach, narrator = levels_of(view.game).bot.coach, Narrator(Words(view.game, language), 2)
    reasons = [coach.explain(view, signal) for signal in view.legal_signals]
    assert len({key for key, _ in reasons}) == 6
    assert all("{" not in narrator.say(f"hint.{key}", values) for key, values in reasons)
