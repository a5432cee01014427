"""The kit passes sound games, and says what to mend in faulty ones."""

import random
from dataclasses import replace

import pytest
from crazy_eights import RULES, rules

import kartentisch as kt
from kartentisch.games.registry import added
from kartentisch.tabletop import DECK, IllegalMove, Lesson, Option, Place
from kartentisch.testing import GameFault, check_game
from tests.packages import orchard

FOR_TWO = replace(RULES, players=range(2, 3))


def after_each(move_, extra):
    def play(table, move):
        rules.play(table, move)
        if move == move_ and table.cards("stock"):
            extra(table)

    return {"play": play}


def peeking_refusal(table, move):
    is_held = move.removeprefix("play ") in table.cards("hand", 1 - table.turn)
    return IllegalMove("the other player has that card") if is_held else None


def peeking_moves(table):
    moves = rules.legal_moves(table)
    is_bad = table.cards("stock") and table.cards("stock")[-1] in rules.EIGHTS
    return [it for it in moves if it != "draw" or not is_bad] or moves


def note_the_next(table):
    table.facts["next"] = table.cards("stock")[-1]


FAULTS = {
    "a lost card": (after_each("draw", lambda table: table.cards("stock").pop()), "conservation"),
    "no end": (
        {"legal_moves": lambda table: ["pass"], "play": lambda table, move: table.end_turn()},
        "ending",
    ),
    "chance of its own": (
        after_each("draw", lambda table: random.shuffle(table.cards("stock"))),
        "replay",
    ),
    "a fact that leaks": (
        after_each("draw", note_the_next) | {"facts": {**RULES.facts, "next": ("", *DECK)}},
        "secrecy: the view of .* in facts",
    ),
    "an event that leaks": (
        after_each("draw", lambda table: table.announce("drew", card=table.cards("hand")[-1])),
        "secrecy: Event.kind='drew'",
    ),
    "a refusal that leaks": ({"refusal": peeking_refusal}, "secrecy: the refusal"),
    "moves that leak": ({"legal_moves": peeking_moves}, "secrecy"),
    "no move": ({"legal_moves": lambda table: []}, "crash: .* offer a pass"),
    "an unknown place": ({"deal": lambda table: table.draw("deck", "hand")}, "crash: .*'deck'"),
    "an undeclared fact": ({"facts": {**RULES.facts, "draws": range(1)}}, "facts: .*draws"),
    "asking changes it": (
        {"legal_moves": lambda table: table.facts.update(passes=1) or rules.legal_moves(table)},
        "moves: legal_moves changes",
    ),
    "a silly bot": ({"bot": lambda view: None}, "crash: .*bot gave None"),
    "a wrong blank": ({"words": {"en": {"move.draw": "{who} draws."}}}, "words: .*'who'"),
}


@pytest.mark.parametrize("game", [RULES, orchard.RULES], ids=lambda game: game.name)
def test_a_sound_game_passes(game):
    check_game(game, games=1)
    assert game.name not in kt.GAMES


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named_with_what_to_mend(fault):
    changes, finding = FAULTS[fault]
    with pytest.raises(GameFault, match=f"^{finding}") as caught:
        check_game(replace(FOR_TWO, **changes))
    assert "To mend it: " in str(caught.value)
    assert "In new_game('crazy-eights', 2, seed=" in str(caught.value)


def test_a_card_that_is_laid_face_down_is_named_to_nobody_else():
    with added(orchard.RULES):
        game = kt.new_game("orchard", 2, shuffles=[orchard.DECK])
        for move in ("take fig", "take plum", "bury fig"):
            game.play(move)
        assert [str(game.events(seat)[-3].move) for seat in (0, 1, None)] == [
            "bury fig",
            "bury",
            "bury",
        ]
        assert kt.replay(game.record()).view(0) == game.view(0)
    with pytest.raises(GameFault, match=r"hears the move 'bury \w+', with its card"):
        check_game(replace(orchard.RULES, face_down=()))


def test_a_card_may_be_shown_on_its_way_into_hiding():
    def play(table, move):
        table.draw("bag", "row")
        table.draw("row", "cellar")
        orchard.play(table, move)

    check_game(replace(orchard.RULES, players=range(2, 3), play=play), games=1)


def test_each_value_of_an_option_is_tried():
    def deal(table):
        table.draw("bag", "row", 4 if table.options["row"] < 5 or table.options["big"] else 0)

    options = [Option("row", 4, span=(3, 5)), Option("big", True)]
    check_game(replace(orchard.RULES, deal=deal, options=options), games=1)
    with pytest.raises(GameFault, match="row=5"):
        check_game(replace(orchard.RULES, deal=deal, options=[options[0], Option("big", False)]))


def test_a_misspelt_key_is_named():
    with pytest.raises(GameFault, match=r"move\.drawing is never used"):
        check_game(replace(FOR_TWO, words={"en": {"move.drawing": "{name} draws."}}))


def test_an_installed_game_is_checked_by_its_name():
    faulty = replace(FOR_TWO, **FAULTS["a lost card"][0])
    with added(faulty), pytest.raises(GameFault, match="cards are lost"):
        check_game("crazy-eights")


def test_a_lesson_must_be_legal_won_and_worded():
    def play(table, move):
        table.move(move.split()[1], "row", "basket")
        table.finish([len(move), 9])

    def check(move, *steps):
        words = {"en": {f"lesson.{step}": "Take the apple." for step in steps}}
        lesson = Lesson(2, ["apple", "fig", "fig", "fig"], [move])
        about = {"players": range(2, 3), "play": play, "lesson": lesson, "words": words}
        check_game(replace(orchard.RULES, **about), games=1)

    check("take apple", 0, "end")
    with pytest.raises(GameFault, match=r"no lesson\.end"):
        check("take apple", 0)
    with pytest.raises(GameFault, match="which seat 0 wins"):
        check("take fig", 0, "end")
    with pytest.raises(ValueError, match="move 1, 'take pear', is not legal"):
        check("take pear", 0, "end")


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"name": "Crazy Eights"}, "name must be"),
        ({"players": range(2, 9)}, "players must be"),
        ({"players": 4}, "players must be"),
        ({"deck": ["Ace of Spades"]}, "deck has 'Ace of Spades'"),
        ({"places": {"hand": Place("owner", each_seat=True)}}, "the first of places"),
        ({"places": {"a": Place("nobody"), "b": Place("owner")}}, "only with each_seat"),
        ({"moves": ["draw", "draw"]}, "twice"),
        ({"options": [Option("players", False)]}, "a keyword already"),
        ({"options": [Option("laps", 2)]}, "needs a span"),
        ({"board": "board.js"}, "not its path"),
        ({"pictures": {"back": "back.png"}}, "SVG markup"),
        ({"facts": {"drawn": False}}, "needs all its values"),
        ({"words": {"fr": {}}}, "words has 'fr'"),
    ],
)
def test_rules_that_cannot_work_say_why(changes, advice):
    with pytest.raises(ValueError, match=advice):
        replace(RULES, **changes)
