"""What was tried becomes the table's cards only if it is exactly what the log has."""

import pytest

import kartentisch as kt
from kartentisch.table.cards import Cards, Played
from tests.games.helpers import every_game
from tests.server.seeded import SeededRandomness


def dealt(name, **options):
    return Cards.laid(SeededRandomness(), Played(name, 2, options))


@every_game
def test_trying_a_move_changes_nothing_and_storing_it_plays_it_no_second_time(name):
    cards = dealt(name)
    before, move = (cards.game.record(), cards.game.view(0)), cards.game.legal_moves(0)[0]
    tried = cards.after(0, move)
    assert (cards.game.record(), cards.game.view(0)) == before
    assert cards.after_stored(0, move, tried.shuffles) is tried


def test_another_move_was_stored():
    cards = dealt("tippi-toppi")
    tried, *_, stored = cards.game.legal_moves(0)
    cards.after(0, tried)
    assert cards.after_stored(0, stored, []).game.record()["moves"] == [[0, str(stored)]]


def test_another_seat_has_said_the_same():
    cards = dealt("tippi-toppi")
    signal = cards.game.legal_signals(0)[0]
    cards.after(0, signal)
    assert cards.after_stored(1, signal, []).game.record()["moves"] == [[1, str(signal)]]


@pytest.mark.parametrize("name", ["biberbande", "tap-the-stack"])
def test_another_server_has_stored_the_same_move_with_another_shuffle(name):
    cards, bot = dealt(name), kt.bot("medium", seed=1)
    while True:
        (seat,) = cards.game.to_move
        move = bot.choose(cards.game.view(seat))
        if (tried := cards.after(seat, move)).shuffles:
            break
        cards = tried
    stored = [order[::-1] for order in tried.shuffles]
    assert cards.after_stored(seat, move, stored).game.record()["shuffles"][-1] == stored[-1]
